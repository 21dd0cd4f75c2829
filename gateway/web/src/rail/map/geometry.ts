// Hexes, in the drawing's units. Edge 0 is in the south, plus the map's tilt, and the rest follow clockwise.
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

export interface Grid {
  pointy?: boolean;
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

/** How far every face is turned clockwise, in sixths of a turn. */
export const tiltOf = ({ pointy }: Grid) => (pointy ? 0.5 : 0);

/** Half of a hex's width and height. */
export const reachOf = ({ pointy }: Grid): Point =>
  pointy ? { x: APOTHEM, y: SIDE } : { x: SIDE, y: APOTHEM };

export const centreOf = ({ pointy }: Grid, { row, column }: Placed): Point =>
  pointy ? { x: APOTHEM * column, y: 1.5 * SIDE * row } : { x: 1.5 * SIDE * column, y: APOTHEM * row };
export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
export const xy = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;
export const translateTo = (point: Point) => `translate(${xy(point)})`;
export const outline = (tilt: number, side = SIDE) =>
  `M${EDGES.map((edge) => xy(towards(edge + tilt + 0.5, side))).join("L")}Z`;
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

export function boxAround(grid: Grid, hexes: readonly Placed[], margin = 0): Box | undefined {
  if (!hexes.length) return undefined;
  const [centres, reach] = [hexes.map((hex) => centreOf(grid, hex)), reachOf(grid)];
  const [xs, ys] = [centres.map(({ x }) => x), centres.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - reach.x - margin, Math.min(...ys) - reach.y - margin];
  return {
    x,
    y,
    width: Math.max(...xs) + reach.x + margin - x,
    height: Math.max(...ys) + reach.y + margin - y,
  };
}

/** The highest-scoring candidate. Near ties go to the first, so that rounding errors decide nothing. */
export function best<T>(candidates: readonly T[], score: (candidate: T) => number): T {
  return candidates
    .map((candidate) => ({ candidate, points: score(candidate) }))
    .reduce((leader, next) => (next.points > leader.points + 0.01 ? next : leader)).candidate;
}
