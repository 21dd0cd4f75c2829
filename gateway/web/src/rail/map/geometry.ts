// Flat-topped hexes, in the drawing's units. Edge 0 is in the south, and the rest follow clockwise.
// The server works out track curves and the positions of stops, and publishes them with the components.
import type { Schema } from "../../api/types";
import type { Box } from "../../ui/viewport";

export interface Point {
  x: number;
  y: number;
}

export type Curve = Schema<"rail.v1.Curve">;

interface Placed {
  row: number;
  column: number;
}

export const SIDE = 50;
export const APOTHEM = (SIDE * Math.sqrt(3)) / 2;
export const SLOT_RADIUS = 13;
export const EDGES = [0, 1, 2, 3, 4, 5];
export const ORIGIN: Point = { x: 0, y: 0 };

/** The point at `length` from the centre towards an edge. A half, such as 1.5, points at a corner. */
export function towards(edge: number, length = APOTHEM): Point {
  const angle = ((90 + 60 * edge) * Math.PI) / 180;
  return { x: length * Math.cos(angle), y: length * Math.sin(angle) };
}

export const centreOf = (hex: Placed): Point => ({ x: 1.5 * SIDE * hex.column, y: APOTHEM * hex.row });
export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
export const xy = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;
export const translateTo = (point: Point) => `translate(${xy(point)})`;
export const outline = (side = SIDE) => `M${EDGES.map((edge) => xy(towards(edge + 0.5, side))).join("L")}Z`;
export const border = (edge: number) => `M${xy(towards(edge - 0.5, SIDE))}L${xy(towards(edge + 0.5, SIDE))}`;

/** Rotates a point clockwise about the centre, by sixths of a turn. */
export function rotatePoint({ x, y }: Point, rotation: number): Point {
  const [cos, sin] = [Math.cos((rotation * Math.PI) / 3), Math.sin((rotation * Math.PI) / 3)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

export function rotateCurve({ points, radius }: Curve, rotation: number): Curve {
  return { radius, points: points.map((point) => rotatePoint(point, rotation)) };
}

/** The SVG path of a curve. A positive radius runs clockwise, and 0 is a straight line. */
export function curvePath({ points, radius }: Curve): string {
  const size = Math.abs(radius);
  const step = radius ? `A${size} ${size} 0 0 ${Number(radius > 0)} ` : "L";
  return `M${xy(points[0] ?? ORIGIN)}${step}${xy(points.at(-1) ?? ORIGIN)}`;
}

export function boxAround(hexes: readonly Placed[], margin = 0): Box | undefined {
  if (!hexes.length) return undefined;
  const [xs, ys] = [hexes.map((hex) => centreOf(hex).x), hexes.map((hex) => centreOf(hex).y)];
  const [x, y] = [Math.min(...xs) - SIDE - margin, Math.min(...ys) - APOTHEM - margin];
  return { x, y, width: Math.max(...xs) + SIDE + margin - x, height: Math.max(...ys) + APOTHEM + margin - y };
}

/** The highest-scoring candidate. Near ties go to the first, so that rounding errors decide nothing. */
export function best<T>(candidates: readonly T[], score: (candidate: T) => number): T {
  return candidates
    .map((candidate) => ({ candidate, points: score(candidate) }))
    .reduce((leader, next) => (next.points > leader.points + 0.01 ? next : leader)).candidate;
}
