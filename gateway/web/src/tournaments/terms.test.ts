import { expect, test } from "vitest";
import { formatDuration } from "./terms";

test("a duration is written in the largest unit that divides it", () => {
  expect([90, 5400, 7200, 86_400].map(formatDuration)).toEqual([
    "90 seconds",
    "90 minutes",
    "2 hours",
    "1 day",
  ]);
});
