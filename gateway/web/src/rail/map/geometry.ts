// Flat-topped hexes, in the drawing's units. Edge 0 is in the south, and the rest follow clockwise.
import type { Box } from "../../ui/viewport";

export interface Point {
  x: number;
  y: number;
}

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

/** A line of track. `at` goes from 0 at its first edge to 1 at its end. */
export interface Line {
  at(part: number): Point;
  path(from?: number, to?: number): string;
}

export function straight(start: Point, end: Point): Line {
  const at = (part: number) => ({
    x: start.x + (end.x - start.x) * part,
    y: start.y + (end.y - start.y) * part,
  });
  return { at, path: (from = 0, to = 1) => `M${xy(at(from))}L${xy(at(to))}` };
}

/** The arc that meets both edges at right angles. */
export function between(first: number, second: number): Line {
  const turn = ((second - first + 9) % 6) - 3;
  if (turn === -3) return straight(towards(first), towards(second));
  const half = (Math.abs(turn) * Math.PI) / 6;
  const [radius, pivot] = [APOTHEM * Math.tan(half), towards(first + turn / 2, APOTHEM / Math.cos(half))];
  const start = Math.atan2(towards(first).y - pivot.y, towards(first).x - pivot.x);
  const sweep = -Math.sign(turn) * (Math.PI - 2 * half);
  const at = (part: number) => ({
    x: pivot.x + radius * Math.cos(start + sweep * part),
    y: pivot.y + radius * Math.sin(start + sweep * part),
  });
  const path = (from = 0, to = 1) =>
    `M${xy(at(from))}A${xy({ x: radius, y: radius })} 0 0 ${sweep * (to - from) > 0 ? 1 : 0} ${xy(at(to))}`;
  return { at, path };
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
