import { catalogue } from "../../i18n/catalogue";
import { PickableCard } from "../cards/PickableCard";
import { HeldCard, isResolving, pickAt, type RowProps, rowLabel, Slot } from "./parts";

const t = catalogue({ resolve: ["Resolve at slot {slot}", "Resolver na posição {slot}"] });

/** A row at full size, with every card's text. */
export function FocusRow({ table, seat, picks = [] }: RowProps) {
  return (
    <ol class="civ-row" aria-label={rowLabel(table, seat)}>
      {table.view.players[seat]?.row.map((held, position) => {
        const listed = pickAt(picks, position);
        const card = <HeldCard {...{ table, seat, position, held }} />;
        // The card's name is directly above, so the most common label leaves it out.
        const slot =
          listed?.phrase.key === "civ.label.resolve" &&
          listed.phrase.arguments.find(({ name }) => name === "slot");
        return (
          <li key={held.card} aria-current={isResolving(table, seat, position)}>
            {listed ? (
              <PickableCard
                table={table}
                listed={listed}
                caption={slot ? t("resolve", { slot: slot.number ?? held.slot }) : undefined}
              >
                {card}
              </PickableCard>
            ) : (
              card
            )}
            <Slot table={table} slot={table.printed.slots[position] ?? held.slot} named />
          </li>
        );
      })}
    </ol>
  );
}
