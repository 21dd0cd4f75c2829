import type { ListedMove } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { labelOf } from "../cards/PickableCard";
import { CombatSides } from "../combat/CombatSides";
import { Icon } from "../icons/Icon";
import type { CivTable } from "../table";
import { figureId } from "./spaceContents";
import { isAttack, outcomeOf } from "./targets";

const t = catalogue({
  pick: ["Pick a lit space on the map.", "Escolha um espaço iluminado no mapa."],
  cancel: ["Cancel", "Cancelar"],
});

interface Props {
  table: CivTable;
  /** The moves that pick a space or a figure. */
  moves: ListedMove[];
  chosen?: ListedMove;
  onCancel(): void;
  onPlay(listed: ListedMove): void;
}

/** Figures have buttons as well as spaces: some wait on their card, and several may share a space. */
export function PickControls({ table, moves, chosen, onCancel, onPlay }: Props) {
  const combats = (listed: ListedMove) =>
    outcomeOf(listed)?.combats.map((combat, index) => (
      <CombatSides key={index} table={table} combat={combat} />
    ));
  return (
    <div class="stack civ-pick-controls">
      {chosen?.move.civilization?.pick_space ? (
        <>
          {combats(chosen)}
          <div class={isAttack(chosen) ? "civ-confirm attack" : "civ-confirm"}>
            <Button tone="primary" disabled={table.busy} onClick={() => onPlay(chosen)}>
              {isAttack(chosen) && <Icon id="military" />} {labelOf(table, chosen)}
            </Button>
            <Button onClick={onCancel}>{t("cancel")}</Button>
          </div>
        </>
      ) : (
        moves.some((listed) => listed.move.civilization?.pick_space) && <p class="faint">{t("pick")}</p>
      )}
      {moves.map((listed) => {
        const figure = listed.move.civilization?.pick_figure?.figure;
        return (
          figure && (
            <div key={figureId(figure)} class="stack">
              {combats(listed)}
              <Button
                tone={listed === chosen ? "primary" : undefined}
                data-figure={figureId(figure)}
                disabled={table.busy}
                onClick={() => onPlay(listed)}
              >
                <Icon id={figure.kind} /> {labelOf(table, listed)}
              </Button>
            </div>
          )
        );
      })}
    </div>
  );
}
