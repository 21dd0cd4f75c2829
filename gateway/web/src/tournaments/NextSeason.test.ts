import { expect, test } from "vitest";
import { partedTies } from "./NextSeason";
import type { Line } from "./types";

test("a tie is pointed out only where it decides who moves", () => {
  const lines = [
    { name: "Ana", group: 1, rank: 1, movement: "promoted" },
    { name: "Ben", group: 1, rank: 1, movement: "promoted" },
    { name: "Cleo", group: 1, rank: 3, movement: "unspecified" },
    { name: "Dan", group: 1, rank: 3, movement: "relegated" },
    { name: "Eve", group: 2, rank: 1, movement: "unspecified" },
  ] as Line[];
  expect(partedTies(lines).map((tied) => tied.map((line) => line.name))).toEqual([["Cleo", "Dan"]]);
});
