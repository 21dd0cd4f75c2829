// A board to draw, whether it is a game's, the route finder's or a lesson's.
import type { Schema } from "../../api/types";
import { curvePath, rotateCurve, tiltOf, towards, xy } from "./geometry";
import { type Layout, layOut, rotated } from "./layout";

export type Printed = Schema<"rail.v1.Components">;
export type Hex = Schema<"rail.v1.PrintedHex">;

export interface Board {
  /** By hex, such as `57/1`, as in a position. */
  tiles: Record<string, string>;
  tokens: readonly Schema<"rail.v1.Token">[];
  phase: string;
  /** The homes that are still to be placed. With no `cities`, any city of the hex may be the one. */
  reserved?: readonly { owner: string; hex: string; cities: readonly number[] }[];
  /** The hexes that a private keeps free of tiles. */
  blocked?: readonly string[];
}

export interface Way {
  hexes: readonly string[];
  /** The hexes in which it takes the bypass instead of calling at the stop. */
  bypassed?: readonly string[];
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
    reserved: view.corporations.map((each) => ({
      owner: each.id,
      hex: each.reserved_hex,
      cities: each.reserved_cities,
    })),
    blocked: view.blocked_hexes,
  };
}

export const hexOf = (printed: Printed, id: string | undefined) => printed.hexes.find((hex) => hex.id === id);
export const charterOf = (printed: Printed, id: string | undefined) =>
  printed.charters.find((each) => each.id === id);
export const hexesOf = (printed: Printed, ids: readonly string[]) =>
  printed.hexes.filter((hex) => ids.includes(hex.id));
export const placeName = (hex: Hex) => (hex.name ? `${hex.name} (${hex.id})` : hex.id);
export const claimOn = (printed: Printed, hex: Hex) =>
  printed.privates.find((each) => each.blocked_hexes.includes(hex.id));
export const sameStop = (a: StopId, b: StopId) => a.hex === b.hex && a.index === b.index;

export function faceOf(printed: Printed, lay: string | undefined) {
  const [id, rotation] = lay?.split("/") ?? [];
  const tile = printed.tiles.find((each) => each.id === id);
  return tile && rotated(tile.face, Number(rotation ?? 0));
}

/** What the next tile on a hex costs. */
export function costOn(printed: Printed, hex: Hex, lay: string | undefined): number {
  return faceOf(printed, lay)?.terrain_cost ?? (hex.terrain_cost || hex.face.terrain_cost);
}

const layouts = new WeakMap<Hex, Map<string | undefined, Layout>>();

/** A hex as printed, or under a tile such as `57/1`. */
export function layoutOf(printed: Printed, hex: Hex, lay: string | undefined): Layout {
  const byLay = layouts.get(hex) ?? new Map<string | undefined, Layout>();
  const known = byLay.get(lay);
  if (known) return known;
  const face = faceOf(printed, lay) ?? hex.face;
  const crowded = lay && (face.stops.length > 1 || face.stops.some(({ slots }) => slots > 2));
  const layout = layOut(face, {
    tilt: tiltOf(printed),
    name: crowded ? "" : hex.name,
    rivers: hex.rivers,
    costly: costOn(printed, hex, lay) > 0,
    claimed: !lay && Boolean(claimOn(printed, hex)),
  });
  layouts.set(hex, byLay.set(lay, layout));
  return layout;
}

/** Takes the curve from any face that has it, since the tile that a past run used may have left the map. */
function plainPath(printed: Printed, [first = 0, second]: number[]): string {
  const turn = (from: number, to = Number.NaN) => (to - from + 6) % 6;
  const start = first + tiltOf(printed);
  const pieces = [...printed.tiles, ...printed.hexes].flatMap(({ face }) => face.track);
  for (const { from_edge, to_edge, curve } of pieces) {
    if (turn(from_edge, to_edge) === turn(first, second))
      return curvePath(rotateCurve(curve, start - from_edge));
    if (turn(to_edge, from_edge) === turn(first, second))
      return curvePath(rotateCurve(curve, start - to_edge));
  }
  return `M${xy(towards(start))}L0 0`;
}

/** For each hex of a route, the stop or piece of track that joins its neighbours. */
export function routeSegments(printed: Printed, tiles: Board["tiles"], { hexes, bypassed }: Way) {
  return hexes.flatMap((id, step) => {
    const hex = hexOf(printed, id);
    if (!hex) return [];
    const edges = [hexes[step - 1], hexes[step + 1]].flatMap((next) =>
      next ? hex.neighbours.indexOf(next) : [],
    );
    const stops = bypassed?.includes(id) ? [] : layoutOf(printed, hex, tiles[id]).stops;
    const index = stops.findIndex((stop) => edges.every((edge) => stop.paths.has(edge)));
    const path =
      index < 0 ? plainPath(printed, edges) : edges.map((edge) => stops[index]?.paths.get(edge)).join("");
    return { hex, path, stop: index < 0 ? undefined : { hex: id, index } };
  });
}

export function stopsOf(printed: Printed, tiles: Board["tiles"], route: Way | undefined): StopId[] {
  return route ? routeSegments(printed, tiles, route).flatMap((piece) => piece.stop ?? []) : [];
}
