import type { ComponentType } from "preact";
import type { ListedMove, Schema } from "../../api/types";
import { subjectOf } from "../../game/moves";
import { catalogue } from "../../i18n/catalogue";
import { nameOf } from "../../i18n/phrases";
import { Button } from "../../ui/Button";
import { useNarrow } from "../../ui/hooks";
import { Seat } from "../../ui/Seat";
import { Card } from "../cards/Card";
import { labelOf, moveButtonProps, PickableCard } from "../cards/PickableCard";
import { Giver } from "../diplomacy/Diplomacy";
import { Icon } from "../icons/Icon";
import { CompactRow } from "../row/CompactRow";
import { ownerOf } from "../row/parts";
import type { CivTable } from "../table";
import { Claims } from "../victory/Claims";
import { WonderCard } from "../wonders/WonderCard";
import { Spending } from "./Spending";

const t = catalogue({
  inRow: [
    "Pick it in the focus row, at the foot of the table.",
    "Escolha-a na linha de foco, ao fundo da mesa.",
  ],
  replaces: ["In your row: {card}", "Na sua linha: {card}"],
});

export type Kind = keyof Schema<"civilization.v1.Move">;

/** The moves are all of one kind, and there is at least one. */
interface ControlProps {
  table: CivTable;
  moves: ListedMove[];
}

function RowCards({ table, moves }: ControlProps) {
  if (!useNarrow()) return <p class="faint">{t("inRow")}</p>;
  return <CompactRow key={table.game.version} table={table} seat={ownerOf(table, moves)} picks={moves} />;
}

function ComponentCard({ table, id }: { table: CivTable; id: string }) {
  const { type, level } = table.entry(id);
  const row = table.view.players[table.seat]?.row ?? [];
  const held = level ? row.find(({ card }) => table.entry(card).type === type) : undefined;
  if (!held || held.card === id) return <WonderCard table={table} id={id} />;
  return (
    <Card table={table} id={id}>
      <span class="faint">{t("replaces", { card: nameOf(table.entry(held.card)) })}</span>
    </Card>
  );
}

function Cards({ table, moves }: ControlProps) {
  return (
    <div class="civ-choices">
      {moves.map((listed) => {
        const id = subjectOf(listed, "component");
        const diplomacy = listed.move.civilization?.pick_diplomacy?.diplomacy;
        return (
          <PickableCard key={`${id} ${diplomacy?.giver}`} table={table} listed={listed}>
            {diplomacy ? (
              <Card table={table} id={id}>
                <Giver table={table} giver={diplomacy.giver} />
              </Card>
            ) : (
              <ComponentCard table={table} id={id} />
            )}
          </PickableCard>
        );
      })}
    </div>
  );
}

function Rivals({ table, moves }: ControlProps) {
  return (
    <div class="civ-choices">
      {moves.map((listed) => {
        const seat = Number(subjectOf(listed, "seat"));
        const leader = table.view.players[seat]?.leader;
        return (
          <PickableCard key={seat} table={table} listed={listed}>
            <span class="civ-rival">
              <Seat seat={seat} name={table.names[seat]} />
              {leader && <span class="faint small">{table.title(leader)}</span>}
              <Claims table={table} seat={seat} />
            </span>
          </PickableCard>
        );
      })}
    </div>
  );
}

/** Plain buttons, for moves that need only their label. */
function MoveButtons({ table, moves }: ControlProps) {
  return (
    <div class="civ-move-buttons">
      {moves.map((listed) => {
        const move = listed.move.civilization;
        const figure = move?.pick_figure?.figure;
        return (
          <Button
            key={JSON.stringify(move)}
            tone={move?.done && table.moves.length > 1 ? undefined : "primary"}
            {...moveButtonProps(table, listed)}
          >
            {figure && <Icon id={figure.kind} size={20} />}
            {labelOf(table, listed)}
          </Button>
        );
      })}
    </div>
  );
}

/** The control for each kind of move, in display order. Moves that the map offers are not passed to these. */
export const CONTROLS: Record<Kind, ComponentType<ControlProps>> = {
  pick_card: RowCards,
  pick_component: Cards,
  pick_diplomacy: Cards,
  pick_player: Rivals,
  pick_figure: MoveButtons,
  pick_space: MoveButtons,
  place_tile: MoveButtons,
  pick_option: MoveButtons,
  spend: Spending,
  done: MoveButtons,
};
