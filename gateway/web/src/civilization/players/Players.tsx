import type { CivTable } from "../table";
import { Sheet } from "./Sheet";
import "./players.css";

/** Every player's sheet, in playing order from the viewer's. */
export function Players({ table }: { table: CivTable }) {
  const sheets = table.view.players.map((player, seat) => <Sheet key={seat} {...{ table, seat, player }} />);
  const from = table.mySeats[0] ?? 0;
  return <div class="stack padded">{[...sheets.slice(from), ...sheets.slice(0, from)]}</div>;
}
