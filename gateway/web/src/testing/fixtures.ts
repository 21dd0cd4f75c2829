// Builders for the unit tests. Each fills in only the fields that the code under test reads.
import type { Fact, Phrase, Update } from "../api/types";
import type { Printed } from "../rail/map/board";
import { ORIGIN, type Point, towards } from "../rail/map/geometry";

type DeepPartial<T> = T extends object ? { [Key in keyof T]?: DeepPartial<T[Key]> } : T;

export const partial = <T>(fields: DeepPartial<NoInfer<T>>) => fields as T;

export const phrase = (key: string, ...given: Phrase["arguments"]): Phrase => ({ key, arguments: given });

export const fact = (key: string, ...given: Phrase["arguments"]) =>
  partial<Fact>({ text: key, phrase: phrase(key, ...given), event: {} });

export const milestone = (name: Fact["milestone"]) =>
  partial<Fact>({ text: name, phrase: phrase(`log.${name}`), milestone: name });

export const update = (version: number, ...facts: Fact[]) => partial<Update>({ version, facts });

export const moveBy = (seat: number, version: number, ...facts: Fact[]) =>
  partial<Update>({ version, move: { seat }, facts });

const line = (from: Point, to: Point, radius = 0) => ({ points: [from, to], radius });

function city(slots: number, edges: number[], centre = ORIGIN) {
  return {
    kind: "city",
    revenue: 20,
    slots,
    edges,
    centre,
    legs: edges.map((e) => line(towards(e), centre)),
  };
}

const track = (from_edge: number, to_edge: number, radius: number) => ({
  from_edge,
  to_edge,
  curve: line(towards(from_edge), towards(to_edge), radius),
});

const rotations = (...tiles: string[]) =>
  tiles.flatMap((tile) => [0, 1, 2, 3, 4, 5].map((rotation) => `${tile}/${rotation}`));

function hex(
  id: string,
  [south = "", north = ""]: string[],
  stops: ReturnType<typeof city>[],
  lays: string[],
) {
  const neighbours = [south, "", "", north, "", ""];
  return { id, name: "", neighbours, rivers: [], face: { stops, track: [] }, lays, token_moves: [] };
}

/** One column of hexes, from the north: the city A1, the plain C1, and E1 with two cities. */
export const BOARD = partial<Printed>({
  title: "test",
  markers: ["neutral"],
  privates: [],
  phases: [{ id: "2" }, { id: "3" }],
  trains: [{ id: "2" }, { id: "3" }],
  charters: [
    { id: "CN", home: "", token_owner: "neutral" },
    { id: "CPR", home: "A1", token_owner: "CPR" },
    { id: "GT", home: "E1", token_owner: "GT" },
    { id: "B&O", home: "", token_owner: "B&O" },
  ],
  tiles: [
    { id: "8", face: { stops: [], track: [track(0, 2, -75)] } },
    { id: "9", face: { stops: [], track: [track(0, 3, 0)] } },
    { id: "57", face: { stops: [city(1, [0, 3])], track: [] } },
    { id: "14", face: { stops: [city(2, [0, 1, 3, 4])], track: [] } },
    { id: "59", face: { stops: [city(1, [0], towards(0, 21)), city(1, [3], towards(3, 21))], track: [] } },
  ],
  hexes: [
    hex("A1", ["C1"], [city(1, [])], rotations("57", "14")),
    hex("C1", ["E1", "A1"], [], rotations("8", "9")),
    {
      ...hex("E1", ["", "C1"], [city(1, []), city(1, [])], rotations("59", "57", "14")),
      token_moves: [{ from_lay: "", to_lay: "59/3", cities: [1, 0] }],
    },
  ],
});
