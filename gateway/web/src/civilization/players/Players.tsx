import type { Scene } from "../scene";
import { Sheet } from "./Sheet";
import "./players.css";

/** Every player's sheet, in playing order from the viewer's. */
export function Players({ scene }: { scene: Scene }) {
  const sheets = scene.view.players.map((player, seat) => <Sheet key={seat} {...{ scene, seat, player }} />);
  const from = scene.mySeats[0] ?? 0;
  return <div class="stack padded">{[...sheets.slice(from), ...sheets.slice(0, from)]}</div>;
}
