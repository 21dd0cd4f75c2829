import { expect, test } from "vitest";
import { type Hex, hexOf } from "../rail/map/board";
import { BOARD } from "../testing/fixtures";
import { boardFor, likeliestRotation, nextRotation, withTile, withTokenToggled } from "./edits";
import type { Position } from "./link";

const hex = (id: string) => hexOf(BOARD, id) as Hex;
const token = (owner: string, city = 0) => ({ hex: "E1", city, owner });
const position = (tokens: Position["tokens"], tiles = {}): Position => ({
  title: "test",
  phase: "2",
  corporation: "CPR",
  trains: [],
  tiles,
  tokens,
});
const BOTH = position([token("CPR", 0), token("GT", 1)]);

test("on an upgrade, tokens go to the cities that the server names", () => {
  expect(withTile(BOARD, BOTH, hex("E1"), "59/3").tokens).toEqual([token("CPR", 1), token("GT", 0)]);
});

test("tokens keep their cities where the server names no move", () => {
  expect(withTile(BOARD, BOTH, hex("E1"), "59/0").tokens).toEqual(BOTH.tokens);
});

test("a token whose city is gone takes a free slot, or else leaves the board", () => {
  expect(withTile(BOARD, BOTH, hex("E1"), "14/0").tokens).toEqual([token("CPR"), token("GT")]);
  expect(withTile(BOARD, BOTH, hex("E1"), "57/0").tokens).toEqual([token("CPR")]);
});

test("removing a tile leaves the other hexes alone", () => {
  expect(withTile(BOARD, position([], { A1: "57/0", C1: "9/0" }), hex("C1")).tiles).toEqual({ A1: "57/0" });
});

test("rotating skips a rotation that looks the same", () => {
  expect(nextRotation(BOARD, { ...hex("C1"), lays: ["9/0", "9/3", "9/4"] }, "9/0")).toBe("9/4");
  expect(nextRotation(BOARD, { ...hex("C1"), lays: ["9/0", "9/3"] }, "9/0")).toBeUndefined();
});

test("a new tile is rotated to meet its neighbour's track", () => {
  expect(likeliestRotation(BOARD, position([], { A1: "57/0" }), hex("C1"), "8")).toBe("8/1");
});

test("toggling a token that is in the city removes it", () => {
  expect(withTokenToggled(BOTH, token("GT", 1), 1).tokens).toEqual([token("CPR")]);
});

test("a token put in a full city replaces the oldest", () => {
  const full = position([token("CPR"), token("GT")]);

  expect(withTokenToggled(full, token("neutral"), 2).tokens).toEqual([token("GT"), token("neutral")]);
});

test("the tokens of one city are drawn in successive slots", () => {
  const { tokens } = boardFor(position([token("CPR"), token("neutral", 1), token("GT")]));

  expect(tokens.map(({ slot }) => slot)).toEqual([0, 0, 1]);
});
