import type { ComponentType } from "preact";
import type { ListedMove, Schema } from "../../api/types";
import { Button } from "../../ui/Button";
import { useNarrow } from "../../ui/hooks";
import { Seat } from "../../ui/Seat";
import { catalogue } from "../../words/catalogue";
import { nameOf } from "../../words/phrases";
import { Card } from "../cards/Card";
import { labelOf, making, Pick } from "../cards/Pick";
import { Giver } from "../diplomacy/Diplomacy";
import { Icon } from "../icons/Icon";
import { PocketRow } from "../row/PocketRow";
import { ownerOf } from "../row/parts";
import { type Scene, subjectOf } from "../scene";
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
  scene: Scene;
  moves: ListedMove[];
}

function RowCards({ scene, moves }: ControlProps) {
  if (!useNarrow()) return <p class="faint">{t("inRow")}</p>;
  return <PocketRow key={scene.game.version} scene={scene} seat={ownerOf(scene, moves)} picks={moves} />;
}

function ComponentCard({ scene, id }: { scene: Scene; id: string }) {
  const { type, level } = scene.entry(id);
  const row = scene.view.players[scene.seat]?.row ?? [];
  const held = level ? row.find(({ card }) => scene.entry(card).type === type) : undefined;
  if (!held || held.card === id) return <WonderCard scene={scene} id={id} />;
  return (
    <Card scene={scene} id={id}>
      <span class="faint">{t("replaces", { card: nameOf(scene.entry(held.card)) })}</span>
    </Card>
  );
}

function Cards({ scene, moves }: ControlProps) {
  return (
    <div class="civ-choices">
      {moves.map((listed) => {
        const id = subjectOf(listed, "component") ?? "";
        const diplomacy = listed.move.civilization?.pick_diplomacy?.diplomacy;
        return (
          <Pick key={`${id} ${diplomacy?.giver}`} scene={scene} listed={listed}>
            {diplomacy ? (
              <Card scene={scene} id={id}>
                <Giver scene={scene} giver={diplomacy.giver} />
              </Card>
            ) : (
              <ComponentCard scene={scene} id={id} />
            )}
          </Pick>
        );
      })}
    </div>
  );
}

function Rivals({ scene, moves }: ControlProps) {
  return (
    <div class="civ-choices">
      {moves.map((listed) => {
        const seat = Number(subjectOf(listed, "seat"));
        const leader = scene.view.players[seat]?.leader;
        return (
          <Pick key={seat} scene={scene} listed={listed}>
            <span class="civ-rival">
              <Seat seat={seat} name={scene.names[seat]} />
              {leader && <span class="faint small">{scene.title(leader)}</span>}
              <Claims scene={scene} seat={seat} />
            </span>
          </Pick>
        );
      })}
    </div>
  );
}

/** Moves that their labels say all about. */
function Ways({ scene, moves }: ControlProps) {
  return (
    <div class="civ-ways">
      {moves.map((listed) => {
        const move = listed.move.civilization;
        const figure = move?.pick_figure?.figure;
        return (
          <Button
            key={JSON.stringify(move)}
            tone={move?.done && scene.moves.length > 1 ? undefined : "primary"}
            {...making(scene, listed)}
          >
            {figure && <Icon id={figure.kind} size={20} />}
            {labelOf(scene, listed)}
          </Button>
        );
      })}
    </div>
  );
}

/** In the order in which they stand. The map takes the spaces, figures and tiles that it can show. */
export const CONTROLS: Record<Kind, ComponentType<ControlProps>> = {
  pick_card: RowCards,
  pick_component: Cards,
  pick_diplomacy: Cards,
  pick_player: Rivals,
  pick_figure: Ways,
  pick_space: Ways,
  place_tile: Ways,
  pick_option: Ways,
  spend: Spending,
  done: Ways,
};
