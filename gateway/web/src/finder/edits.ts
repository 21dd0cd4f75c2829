// Edits of a position in the route finder. They need not be legal moves, but each piece must fit its hex.
import { type Board, type Hex, hexOf, layoutOf, type Printed } from "../rail/map/board";
import { best } from "../rail/map/geometry";
import { edgesOf } from "../rail/map/layout";
import type { Position } from "./link";

export function boardFor({ tiles, tokens, phase }: Position): Board {
  const slotted = tokens.map((token, index) => ({
    ...token,
    slot: tokens.slice(0, index).filter(({ hex, city }) => hex === token.hex && city === token.city).length,
  }));
  return { tiles, phase, tokens: slotted };
}

export const tileOf = (lay: string | undefined) => lay?.split("/")[0];

/** A key that is equal for rotations of a tile that look alike. */
function shape(printed: Printed, hex: Hex, lay: string): string {
  const { stops, track } = layoutOf(printed, hex, lay).face;
  const lines = [
    ...stops.map((stop) => stop.edges),
    ...track.map((piece) => [piece.from_edge, piece.to_edge]),
  ];
  return String(lines.map((edges) => edges.toSorted().join("")).sort());
}

/** The next rotation that looks different, if the hex has room for one. */
export function nextRotation(printed: Printed, hex: Hex, lay: string): string | undefined {
  const rotations = hex.lays.filter((each) => tileOf(each) === tileOf(lay));
  const at = rotations.indexOf(lay);
  const onward = [...rotations.slice(at + 1), ...rotations.slice(0, at)];
  return onward.find((each) => shape(printed, hex, each) !== shape(printed, hex, lay));
}

/** The rotation that the player most likely means: it keeps the hex's track, and meets its neighbours'. */
export function likeliestRotation(printed: Printed, { tiles }: Position, hex: Hex, tile: string): string {
  const edgesOn = (on: Hex | undefined) => (on ? edgesOf(layoutOf(printed, on, tiles[on.id]).face) : []);
  const edgeScore = (edge: number) =>
    2 * Number(edgesOn(hex).includes(edge)) +
    Number(edgesOn(hexOf(printed, hex.neighbours[edge])).includes((edge + 3) % 6));
  return best(
    hex.lays.filter((lay) => tileOf(lay) === tile),
    (lay) =>
      [...new Set(edgesOf(layoutOf(printed, hex, lay).face))].reduce((sum, edge) => sum + edgeScore(edge), 0),
  );
}

/**
 * Lays a tile, or with no `lay` removes it. On a legal upgrade, tokens go where the server's `token_moves` says.
 * The finder allows any edit, so a token whose city is gone or full takes another, or leaves the board.
 */
export function withTile(printed: Printed, position: Position, hex: Hex, lay?: string): Position {
  const { [hex.id]: _, ...tiles } = position.tiles;
  const room = layoutOf(printed, hex, lay).stops.map((stop) => stop.slots);
  const from = position.tiles[hex.id] ?? "";
  const upgrade = hex.token_moves.find((each) => each.from_lay === from && each.to_lay === lay);
  const tokens = position.tokens.flatMap((token) => {
    if (token.hex !== hex.id) return token;
    const wanted = upgrade?.cities[token.city] ?? token.city;
    const city = room[wanted] ? wanted : room.findIndex(Boolean);
    if (city < 0) return [];
    room[city] = (room[city] ?? 0) - 1;
    return { ...token, city };
  });
  return { ...position, tiles: lay ? { ...tiles, [hex.id]: lay } : tiles, tokens };
}

/** Removes the token if it is there. Otherwise places it, replacing the oldest if the city is full. */
export function withTokenToggled(
  position: Position,
  token: Position["tokens"][number],
  slots: number,
): Position {
  const own = position.tokens.find(({ hex, owner }) => hex === token.hex && owner === token.owner);
  const others = position.tokens.filter((each) => each !== own);
  if (own?.city === token.city) return { ...position, tokens: others };
  const there = others.filter(({ hex, city }) => hex === token.hex && city === token.city);
  const replaced = there.length < slots ? undefined : there[0];
  return { ...position, tokens: [...others.filter((each) => each !== replaced), token] };
}
