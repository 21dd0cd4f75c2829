// Writes a position into the fragment of the route finder's URL:
// #title=TITLE&phase=2&corporation=AB&trains=2,3&tiles=E7-8-4,G7-57-0&tokens=G7-0-AB
import type { Schema } from "../api/types";

export type Position = Pick<
  Schema<"routes.v1.Position">,
  "title" | "phase" | "corporation" | "trains" | "tiles" | "tokens"
>;

export function linkTo({ title, phase, corporation, trains, tiles, tokens }: Position): string {
  const parts = {
    title: [title],
    phase: [phase],
    corporation: [corporation],
    trains,
    tiles: Object.entries(tiles).map(([hex, lay]) => `${hex}-${lay.replace("/", "-")}`),
    tokens: tokens.map(({ hex, city, owner }) => `${hex}-${city}-${owner}`),
  };
  // A corporation's id may hold an ampersand.
  const written = Object.entries(parts).map(([name, items]) => `${name}=${items.map(encodeURIComponent)}`);
  return `/routes#${written.join("&")}`;
}
