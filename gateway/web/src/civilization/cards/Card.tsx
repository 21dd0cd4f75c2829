import type { ComponentChildren } from "preact";
import { textOf } from "../../i18n/phrases";
import { Icon } from "../icons/Icon";
import { type CivTable, roman } from "../table";
import "./cards.css";

interface Props {
  table: CivTable;
  id: string;
  /** Shown opposite the name. Defaults to a focus card's level. */
  corner?: ComponentChildren;
  /** Shown under the text. */
  children?: ComponentChildren;
}

/** The face of any component. It uses only spans, so that it is valid inside a button. */
export function Card({ table, id, corner, children }: Props) {
  const entry = table.entry(id);
  return (
    <span class="civ-card" data-type={entry.type}>
      <span class="civ-card-head">
        <Icon id={entry.icon} size={20} label={entry.level ? table.title(entry.icon) : undefined} />
        <b>{table.title(id)}</b>
        {corner ?? (entry.level && <span class="civ-level">{roman(entry.level)}</span>)}
      </span>
      <span class="civ-card-text">{textOf(entry)}</span>
      {children && <span class="civ-card-foot">{children}</span>}
    </span>
  );
}

/** A component by its icon and name. */
export function Chip({ table, id, count = 1 }: { table: CivTable; id: string; count?: number }) {
  return (
    <span class="civ-chip">
      <Icon id={table.entry(id).icon} size={16} />
      {table.title(id)}
      {count > 1 && <b>×{count}</b>}
    </span>
  );
}

/** One chip for each distinct component, with its count. */
export function Chips({ table, ids }: { table: CivTable; ids: string[] }) {
  return [...new Set(ids)].map((id) => (
    <Chip key={id} table={table} id={id} count={ids.filter((other) => other === id).length} />
  ));
}
