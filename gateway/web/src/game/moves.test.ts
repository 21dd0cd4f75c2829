import { expect, test } from "vitest";
import type { ListedMove } from "../api/types";
import { partial } from "../testing/fixtures";
import { withAmount } from "./moves";

test("an amount goes into the field that the range names, in a copy of the move", () => {
  const listed = partial<ListedMove>({
    move: { seat: 1, rail: { bid: { private: "HB", price: 25 } } },
    range: { field: "price" },
  });

  expect(withAmount(listed, 40)).toEqual({ seat: 1, rail: { bid: { private: "HB", price: 40 } } });
  expect(listed.move.rail?.bid?.price).toBe(25);
});
