import type { ListedMove, Schema } from "../../api/types";
import { catalogue } from "../../words/catalogue";
import { Card, Chip, Chips } from "../cards/Card";
import { Icon } from "../icons/Icon";
import { type Scene, subjectOf } from "../scene";
import "./row.css";

const t = catalogue({
  trade: ["Trade tokens: {count} of {most}", "Tokens de troca: {count} de {most}"],
  slot: ["Slot {slot}", "Posição {slot}"],
  shifted: ["as slot {slot}", "como posição {slot}"],
  row: ["Focus row of {name}", "Linha de foco de {name}"],
  resolving: ["In play", "Em jogo"],
});

type RowCard = Schema<"civilization.v1.RowCard">;

export interface RowProps {
  scene: Scene;
  seat: number;
  /** The moves that pick a card of this row. */
  picks?: ListedMove[];
}

export const rowLabel = (scene: Scene, seat: number) => t("row", { name: scene.names[seat] ?? "" });

export const pickAt = (picks: ListedMove[], position: number) =>
  picks.find((listed) => listed.move.civilization?.pick_card?.position === position);

/** The row that these moves pick from, which may be a rival's. */
export function ownerOf(scene: Scene, picks: ListedMove[]): number {
  const card = picks[0] && subjectOf(picks[0], "row_card");
  return card ? Number.parseInt(card, 10) : scene.seat;
}

export function isResolving({ view }: Scene, seat: number, position: number): boolean {
  return view.resolving?.seat === seat && view.resolving.position === position;
}

export function Trade({ scene, count }: { scene: Scene; count: number }) {
  const most = Math.max(count, scene.printed.most_trade);
  return (
    <span class="civ-trade" role="img" aria-label={t("trade", { count, most })}>
      {Array.from({ length: most }, (_, index) =>
        index < count ? <Icon key={index} id="trade" size={15} /> : <i key={index} />,
      )}
    </span>
  );
}

/** A slot's number, with the hardest terrain that it allows. */
export function Slot({ scene, slot, named }: { scene: Scene; slot: number; named?: boolean }) {
  const terrain = scene.printed.terrains.find((each) => each.difficulty === slot);
  return (
    <span class="civ-slot">
      <span class="unseen">{t("slot", { slot })}</span>
      <b aria-hidden="true">{slot}</b>
      {terrain && <Icon id={terrain.id} size={16} label={named ? undefined : scene.title(terrain.id)} />}
      {terrain && named && scene.title(terrain.id)}
    </span>
  );
}

/** A card of a row, with all that lies on it. */
export function HeldCard({ scene, seat, position, held }: RowProps & { position: number; held: RowCard }) {
  return (
    <Card scene={scene} id={held.card}>
      <Trade scene={scene} count={held.trade} />
      {held.government && <Chip scene={scene} id={held.government} />}
      <Chips scene={scene} ids={held.natural_wonders} />
      {held.slot !== scene.printed.slots[position] && <b>{t("shifted", { slot: held.slot })}</b>}
      {isResolving(scene, seat, position) && <b class="civ-in-play">{t("resolving")}</b>}
    </Card>
  );
}
