import { expect, test } from "vitest";
import { formatClock } from "./Clock";

test("a clock shows hours and days only when it has them", () => {
  expect([5, 3599, 3661, 90_000].map(formatClock)).toEqual(["0:05", "59:59", "1:01:01", "1 d 1 h"]);
});
