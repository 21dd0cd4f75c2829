import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { catalogue } from "../../words/catalogue";
import { labelOf, making } from "../cards/Pick";
import { Icon } from "../icons/Icon";
import { roman } from "../scene";
import { HeldCard, isResolving, pickAt, type RowProps, rowLabel, Slot, Trade } from "./parts";

const t = catalogue({
  hint: ["Touch a card to read it and pick it.", "Toque numa carta para a ler e escolher."],
});

/** A row in little room. A card opens to show its text and, if it may be picked, the button that does so. */
export function PocketRow({ scene, seat, picks = [] }: RowProps) {
  const [opened, setOpened] = useState("");
  const row = scene.view.players[seat]?.row ?? [];
  const at = row.findIndex((held) => held.card === opened);
  const [open, listed] = [row[at], pickAt(picks, at)];
  return (
    <div class="civ-pocket">
      <ol class="civ-row" aria-label={rowLabel(scene, seat)}>
        {row.map((held, position) => {
          const { type, icon, level = 0 } = scene.entry(held.card);
          return (
            <li key={held.card} aria-current={isResolving(scene, seat, position)}>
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
                  {held.government && <Icon id="government" size={14} label={scene.title(held.government)} />}
                </span>
                <span class="civ-mini-name">{scene.title(held.card)}</span>
                <Trade scene={scene} count={held.trade} />
              </button>
              <Slot scene={scene} slot={scene.printed.slots[position] ?? held.slot} />
            </li>
          );
        })}
      </ol>
      {open && <HeldCard scene={scene} seat={seat} position={at} held={open} />}
      {listed && (
        <Button tone="primary" {...making(scene, listed)}>
          {labelOf(scene, listed)}
        </Button>
      )}
      {!open && picks.length > 0 && <p class="faint small">{t("hint")}</p>}
    </div>
  );
}
