import { expect, test } from "vitest";
import { partial } from "../testing/fixtures";
import { type Result, remarks, winnersOf } from "./result";

test("a forfeited seat does not win, even in first place", () => {
  const seats = [0, 1].map((seat) => ({ seat, place: 1, forfeited: seat === 0 }));

  expect(winnersOf(partial({ seats }))).toEqual([1]);
});

test("a corrected result is no longer explained as a walkover", () => {
  const walkover = partial<Result>({ ending: "walkover" });

  expect(remarks(walkover, false)).toContain("walkover");
  expect(remarks({ ...walkover, corrected: true }, false)).not.toContain("walkover");
});
