import { useState } from "preact/hooks";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { labelOf, moveButtonProps } from "../cards/PickableCard";
import { Icon } from "../icons/Icon";
import { roman } from "../table";
import { HeldCard, isResolving, pickAt, type RowProps, rowLabel, Slot, Trade } from "./parts";

const t = catalogue({
  hint: ["Touch a card to read it and pick it.", "Toque numa carta para a ler e escolher."],
});

/** A focus row for small screens. A card expands to show its text and, if it can be picked, its button. */
export function CompactRow({ table, seat, picks = [] }: RowProps) {
  const [opened, setOpened] = useState("");
  const row = table.view.players[seat]?.row ?? [];
  const at = row.findIndex((held) => held.card === opened);
  const [open, listed] = [row[at], pickAt(picks, at)];
  return (
    <div class="civ-compact-row">
      <ol class="civ-row" aria-label={rowLabel(table, seat)}>
        {row.map((held, position) => {
          const { type, icon, level = 0 } = table.entry(held.card);
          return (
            <li key={held.card} aria-current={isResolving(table, seat, position)}>
              <button
                type="button"
                class="civ-mini"
                data-type={type}
                data-offered={picks.length ? !!pickAt(picks, position) : undefined}
                aria-expanded={held === open}
                onClick={() => setOpened(held === open ? "" : held.card)}
              >
                <span class="civ-mini-head">
                  <Icon id={icon} size={20} />
                  <span class="civ-level">{roman(level)}</span>
                  {held.government && <Icon id="government" size={14} label={table.title(held.government)} />}
                </span>
                <span class="civ-mini-name">{table.title(held.card)}</span>
                <Trade table={table} count={held.trade} />
              </button>
              <Slot table={table} slot={table.printed.slots[position] ?? held.slot} />
            </li>
          );
        })}
      </ol>
      {open && <HeldCard table={table} seat={seat} position={at} held={open} />}
      {listed && (
        <Button tone="primary" {...moveButtonProps(table, listed)}>
          {labelOf(table, listed)}
        </Button>
      )}
      {!open && picks.length > 0 && <p class="faint small">{t("hint")}</p>}
    </div>
  );
}
