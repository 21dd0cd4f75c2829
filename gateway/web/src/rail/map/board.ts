// A board to draw, whether it is a game's, the route finder's or a lesson's.
import type { Schema } from "../../api/types";
import { curvePath, rotateCurve, towards, xy } from "./geometry";
import { type Layout, layOut, rotated } from "./layout";

export type Printed = Schema<"rail.v1.Components">;
export type Hex = Schema<"rail.v1.PrintedHex">;

export interface Board {
  /** By hex, such as `57/1`, as in a position. */
  tiles: Record<string, string>;
  tokens: readonly Schema<"rail.v1.Token">[];
  phase: string;
  /** By hex, the corporation whose home is reserved there. */
  reserved?: Record<string, string>;
  /** The hexes that a private keeps free of tiles. */
  blocked?: readonly string[];
}

export interface StopId {
  hex: string;
  index: number;
}

export function boardOf(view: Schema<"rail.v1.View">): Board {
  return {
    tiles: Object.fromEntries(view.tiles.map((laid) => [laid.hex, `${laid.tile}/${laid.rotation}`])),
    tokens: view.tokens,
    phase: view.phase,
    reserved: Object.fromEntries(view.corporations.map((each) => [each.reserved_hex, each.id])),
    blocked: view.blocked_hexes,
  };
}

export const hexOf = (printed: Printed, id: string | undefined) => printed.hexes.find((hex) => hex.id === id);
export const charterOf = (printed: Printed, id: string | undefined) =>
  printed.charters.find((each) => each.id === id);
export const hexesOf = (printed: Printed, ids: readonly string[]) =>
  printed.hexes.filter((hex) => ids.includes(hex.id));
export const placeName = (hex: Hex) => (hex.name ? `${hex.name} (${hex.id})` : hex.id);
export const sameStop = (a: StopId, b: StopId) => a.hex === b.hex && a.index === b.index;

export function faceOf(printed: Printed, lay: string | undefined) {
  const [id, rotation] = lay?.split("/") ?? [];
  const tile = printed.tiles.find((each) => each.id === id);
  return tile && rotated(tile.face, Number(rotation ?? 0));
}

const layouts = new Map<string, Layout>();

/** A hex as printed, or under a tile such as `57/1`. */
export function layoutOf(printed: Printed, hex: Hex, lay: string | undefined): Layout {
  const key = `${hex.id} ${lay}`;
  const known = layouts.get(key);
  if (known) return known;
  const face = faceOf(printed, lay) ?? hex.face;
  const crowded = lay && face.stops.length > 1;
  const layout = layOut(face, crowded ? "" : hex.name, hex.rivers);
  layouts.set(key, layout);
  return layout;
}

/** Takes the curve from any tile that has it, since the rebellion may have removed the tile that a past run used. */
function plainPath(printed: Printed, [first = 0, second]: number[]): string {
  const turn = (from: number, to = Number.NaN) => (to - from + 6) % 6;
  for (const { from_edge, to_edge, curve } of printed.tiles.flatMap((tile) => tile.face.track)) {
    if (turn(from_edge, to_edge) === turn(first, second))
      return curvePath(rotateCurve(curve, first - from_edge));
    if (turn(to_edge, from_edge) === turn(first, second))
      return curvePath(rotateCurve(curve, first - to_edge));
  }
  return `M${xy(towards(first))}L0 0`;
}

/** For each hex of a route, the stop or piece of track that joins its neighbours. */
export function routeSegments(printed: Printed, tiles: Board["tiles"], route: readonly string[]) {
  return route.flatMap((id, step) => {
    const hex = hexOf(printed, id);
    if (!hex) return [];
    const edges = [route[step - 1], route[step + 1]].flatMap((next) =>
      next ? hex.neighbours.indexOf(next) : [],
    );
    const { stops } = layoutOf(printed, hex, tiles[id]);
    const index = stops.findIndex((stop) => edges.every((edge) => stop.paths.has(edge)));
    const path =
      index < 0 ? plainPath(printed, edges) : edges.map((edge) => stops[index]?.paths.get(edge)).join("");
    return { hex, path, stop: index < 0 ? undefined : { hex: id, index } };
  });
}

export function stopsOf(printed: Printed, tiles: Board["tiles"], route: readonly string[]): StopId[] {
  return routeSegments(printed, tiles, route).flatMap((piece) => piece.stop ?? []);
}
