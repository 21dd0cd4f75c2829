import type { ListedMove, Schema } from "../../api/types";
import { subjectOf } from "../../game/moves";
import { catalogue } from "../../i18n/catalogue";
import { Card, Chip, Chips } from "../cards/Card";
import { Icon } from "../icons/Icon";
import type { CivTable } from "../table";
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
  table: CivTable;
  seat: number;
  /** The moves that pick a card of this row. */
  picks?: ListedMove[];
}

export const rowLabel = (table: CivTable, seat: number) => t("row", { name: table.names[seat] ?? "" });

export const pickAt = (picks: ListedMove[], position: number) =>
  picks.find((listed) => listed.move.civilization?.pick_card?.position === position);

/** The seat whose row these moves pick from, which may be a rival. */
export function ownerOf(table: CivTable, picks: ListedMove[]): number {
  const card = picks[0] && subjectOf(picks[0], "row_card");
  return card ? Number.parseInt(card, 10) : table.seat;
}

export function isResolving({ view }: CivTable, seat: number, position: number): boolean {
  return view.resolving?.seat === seat && view.resolving.position === position;
}

export function Trade({ table, count }: { table: CivTable; count: number }) {
  const most = Math.max(count, table.printed.most_trade);
  return (
    <span class="civ-trade" role="img" aria-label={t("trade", { count, most })}>
      {Array.from({ length: most }, (_, index) =>
        index < count ? <Icon key={index} id="trade" size={15} /> : <i key={index} />,
      )}
    </span>
  );
}

/** A slot's number, with the hardest terrain that it allows. */
export function Slot({ table, slot, named }: { table: CivTable; slot: number; named?: boolean }) {
  const terrain = table.printed.terrains.find((each) => each.difficulty === slot);
  return (
    <span class="civ-slot">
      <span class="visually-hidden">{t("slot", { slot })}</span>
      <b aria-hidden="true">{slot}</b>
      {terrain && <Icon id={terrain.id} size={16} label={named ? undefined : table.title(terrain.id)} />}
      {terrain && named && table.title(terrain.id)}
    </span>
  );
}

/** A card of a focus row, with the tokens on it. */
export function HeldCard({ table, seat, position, held }: RowProps & { position: number; held: RowCard }) {
  return (
    <Card table={table} id={held.card}>
      <Trade table={table} count={held.trade} />
      {held.government && <Chip table={table} id={held.government} />}
      <Chips table={table} ids={held.natural_wonders} />
      {held.slot !== table.printed.slots[position] && <b>{t("shifted", { slot: held.slot })}</b>}
      {isResolving(table, seat, position) && <b class="civ-in-play">{t("resolving")}</b>}
    </Card>
  );
}
