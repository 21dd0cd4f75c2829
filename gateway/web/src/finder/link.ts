// Writes a position into the fragment of the route finder's URL:
// #phase=2&corporation=CPR&trains=2,3&tiles=E7-8-4,G7-57-0&tokens=G7-0-CPR
import type { Schema } from "../api/types";

export type Position = Pick<
  Schema<"routes.v1.Position">,
  "phase" | "corporation" | "trains" | "tiles" | "tokens"
>;

export function linkTo({ phase, corporation, trains, tiles, tokens }: Position): string {
  const laid = Object.entries(tiles).map(([hex, lay]) => `${hex}-${lay.replace("/", "-")}`);
  const placed = tokens.map(({ hex, city, owner }) => `${hex}-${city}-${owner}`);
  return `/routes#phase=${phase}&corporation=${corporation}&trains=${trains}&tiles=${laid}&tokens=${placed}`;
}
