import type { Schema } from "../../api/types";

type Cell = Schema<"rail.v1.PrintedCell">;
type Row = (Cell | undefined)[];

/** The rows that the key covers when it stands in the market's corner. */
const KEY_ROWS = 5;

/** The market by row and column. A cell that is missing to the left of another is undefined. */
export function rowsOf(market: readonly Cell[]): Row[] {
  const rows: Row[] = [];
  for (const each of market) {
    const row = rows[each.cell.row] ?? [];
    row[each.cell.column] = each;
    rows[each.cell.row] = row;
  }
  return Array.from(rows, (row) => Array.from(row ?? []));
}

/** The part of the market's width that its lower right corner leaves to the key; 0 if that is too little. */
export function keyShare(rows: readonly Row[]): number {
  const widest = (some: readonly Row[]) => Math.max(...some.map((row) => row.length));
  const share = 1 - widest(rows.slice(-KEY_ROWS)) / widest(rows);
  return share >= 0.5 ? share : 0;
}
