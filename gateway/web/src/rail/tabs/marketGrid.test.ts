import { expect, test } from "vitest";
import { keyShare, rowsOf } from "./marketGrid";

const market = (...rows: string[]) =>
  rowsOf(
    rows.flatMap((cells, row) =>
      [...cells].flatMap((mark, column) =>
        mark === "x" ? { cell: { row, column, price: 10 }, zone: "" } : [],
      ),
    ),
  );

test("a cell keeps its column when those to its left are missing", () => {
  expect(market("xxx", "..x")[1]?.map((each) => each?.cell.column)).toEqual([undefined, undefined, 2]);
});

test("the key goes in the market's corner only if no cell is there", () => {
  expect(keyShare(market("xxxx", "x", "x", "x", "x", "x"))).toBe(0.75);
  expect(keyShare(market("xxxx", "xxx", "x", "x", "x", "x"))).toBe(0);
});
