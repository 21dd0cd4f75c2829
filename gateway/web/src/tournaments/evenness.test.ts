import { expect, test } from "vitest";
import { partial } from "../testing/fixtures";
import { evenness, groupShape } from "./evenness";
import type { Group } from "./types";

test.each([
  [2, 2, 1, true, "Every pair meets twice, and everybody has each seat once."],
  [1, 2, 1, false, "Pairs meet 1 to 2 times, and nobody has the same seat twice."],
  [3, 3, 2, false, "Every pair meets 3 times, and nobody has the same seat more than twice."],
  [0, 1, 1, false, "Some pairs never meet, none meets more than once, and nobody has the same seat twice."],
])("%i to %i meetings and %i in one seat are put in words", (fewest, most, inOneSeat, perfect, words) => {
  const group = { fewest_meetings: fewest, most_meetings: most, most_in_one_seat: inOneSeat, perfect };

  expect(evenness(partial<Group>(group))).toBe(words);
});

test("tables of unequal size are said to be so", () => {
  const group = partial<Group>({ size: 9, tables: 7, smallest_table: 3, largest_table: 4 });

  expect(groupShape(group)).toBe("9 entrants, 7 tables of 3 to 4");
});
