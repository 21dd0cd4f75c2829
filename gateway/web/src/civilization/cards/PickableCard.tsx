import type { ComponentChildren } from "preact";
import type { ListedMove } from "../../api/types";
import { translate } from "../../i18n/phrases";
import type { CivTable } from "../table";
import "./cards.css";

export const labelOf = (table: CivTable, listed: ListedMove) =>
  translate(listed.phrase, listed.label, table.names);

/** Props for a button that plays a move. `aria-disabled` keeps the focus while busy, which `disabled` would drop. */
export function moveButtonProps(table: CivTable, listed: ListedMove) {
  return {
    "aria-disabled": table.busy,
    onClick: () => table.busy || table.play(listed.move),
  };
}

interface Props {
  table: CivTable;
  listed: ListedMove;
  /** Shown in place of the move's label, where that is too long. */
  caption?: string;
  children: ComponentChildren;
}

/** A card that is one button. The move's label is drawn at its foot, and comes first for a screen reader. */
export function PickableCard({ table, listed, caption, children }: Props) {
  const label = labelOf(table, listed);
  return (
    <button type="button" class="civ-pick" {...moveButtonProps(table, listed)}>
      {caption && <span class="visually-hidden">{label}</span>}
      <span class="civ-pick-label" aria-hidden={!!caption}>
        {caption ?? label}
      </span>
      <span class="civ-pick-face">{children}</span>
    </button>
  );
}
