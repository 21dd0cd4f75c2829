import type { ListedMove } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { Icon } from "../icons/Icon";
import { idOf } from "./hexes";
import { flipped, placementOf, shifted, turned } from "./placements";

const t = catalogue({
  tile: ["Tile {tile}, side {side}.", "Ladrilho {tile}, lado {side}."],
  hint: ["Pick a dashed space to move it there.", "Escolha um espaço a tracejado para o levar para lá."],
  flip: ["Flip", "Virar"],
  turn: ["Turn", "Rodar"],
  shift: ["Shift", "Deslocar"],
  lay: ["Lay the tile here", "Colocar o ladrilho aqui"],
});

const STEPS = [
  ["flip", flipped],
  ["turn", turned],
  ["shift", shifted],
] as const;

interface Props {
  moves: ListedMove[];
  chosen: ListedMove;
  busy: boolean;
  onChoose(listed: ListedMove): void;
  onPlay(listed: ListedMove): void;
}

export function TileControls({ moves, chosen, busy, onChoose, onPlay }: Props) {
  const placement = placementOf(chosen);
  if (!placement) return null;
  const { tile, side, rotation, anchor } = placement;
  return (
    <div
      class="stack civ-tile-controls"
      data-face={tile + side}
      data-rotation={rotation}
      data-anchor={idOf(anchor)}
    >
      <p class="small">
        <b>{t("tile", { tile, side })}</b> <span class="faint">{t("hint")}</span>
      </p>
      <div class="civ-tile-steps">
        {STEPS.map(([name, step]) => {
          const next = step(moves, chosen);
          return (
            <Button key={name} disabled={!next} onClick={() => next && onChoose(next)}>
              <Icon id={name} /> {t(name)}
            </Button>
          );
        })}
      </div>
      <Button tone="primary" disabled={busy} onClick={() => onPlay(chosen)}>
        {t("lay")}
      </Button>
    </div>
  );
}
