import { catalogue } from "../../words/catalogue";
import { Pick } from "../cards/Pick";
import { HeldCard, isResolving, pickAt, type RowProps, rowLabel, Slot } from "./parts";

const t = catalogue({ resolve: ["Resolve at slot {slot}", "Resolver na posição {slot}"] });

/** A row at full size, with every card's text. */
export function FocusRow({ scene, seat, picks = [] }: RowProps) {
  return (
    <ol class="civ-row" aria-label={rowLabel(scene, seat)}>
      {scene.view.players[seat]?.row.map((held, position) => {
        const listed = pickAt(picks, position);
        const card = <HeldCard {...{ scene, seat, position, held }} />;
        // The card's own name is just above, so the commonest label can do without it.
        const slot =
          listed?.phrase.key === "civ.label.resolve" &&
          listed.phrase.arguments.find(({ name }) => name === "slot");
        return (
          <li key={held.card} aria-current={isResolving(scene, seat, position)}>
            {listed ? (
              <Pick
                scene={scene}
                listed={listed}
                caption={slot ? t("resolve", { slot: slot.number ?? held.slot }) : undefined}
              >
                {card}
              </Pick>
            ) : (
              card
            )}
            <Slot scene={scene} slot={scene.printed.slots[position] ?? held.slot} named />
          </li>
        );
      })}
    </ol>
  );
}
