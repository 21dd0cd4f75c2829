import type { Schema } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { textOf } from "../../i18n/phrases";
import { useNarrow } from "../../ui/hooks";
import { Seat } from "../../ui/Seat";
import { Chip } from "../cards/Card";
import { Meter } from "../cards/Meter";
import { Icon } from "../icons/Icon";
import type { CivTable } from "../table";
import { costOf } from "../wonders/WonderCard";

const t = catalogue({
  slot: ["at slot {slot}", "na posição {slot}"],
  left: ["{count} left", "Restam: {count}"],
  movement: ["Movement {count}", "Movimento {count}"],
  production: ["Production", "Produção"],
});

type Decision = Schema<"civilization.v1.Decision">;

/** Between turns, the icon of the event dial that is being resolved. */
function dialIcon({ view, updates }: CivTable): string | undefined {
  if (view.turn !== undefined) return undefined;
  return updates
    .flatMap(({ facts }) => facts.flatMap((fact) => fact.event?.civilization?.dial_turned?.icon ?? []))
    .at(-1);
}

/** A component's name, which expands to show its text. */
function Source({ table, id }: { table: CivTable; id: string }) {
  const { resolving, combat } = table.view;
  const entry = table.entry(id);
  const shownInRow = resolving?.card === id && resolving.seat === table.seat;
  return (
    <details class="civ-source" open={!useNarrow() && !combat && !shownInRow}>
      <summary>
        <Icon id={entry.icon} size={18} />
        <b>{table.title(id)}</b>
        {resolving?.card === id && t("slot", { slot: resolving.slot })}
      </summary>
      <p class="faint">{textOf(entry)}</p>
    </details>
  );
}

/** The context of a decision: the component that raised it, what it concerns, and how much is left to spend. */
export function About({ table, decision }: { table: CivTable; decision: Decision }) {
  const {
    source,
    component,
    figure,
    position,
    rival,
    left,
    production,
  }: Partial<Schema<"civilization.v1.About">> = decision.about ?? {};
  const sourceId = source || table.view.resolving?.card || dialIcon(table);
  const moved = position === undefined ? undefined : table.view.players[decision.seat]?.row[position]?.card;
  const moving = figure || decision.task?.step === "move_figures";
  const cost = component ? costOf(table, component, decision.seat) : undefined;
  return (
    <div class="civ-decision-context">
      {[...new Set([sourceId, component])].map((id) => id && <Source key={id} table={table} id={id} />)}
      {figure && !table.view.combat && <Chip table={table} id={figure.kind} />}
      {moved && <Chip table={table} id={moved} />}
      {rival !== undefined && (
        <span class="civ-chip">
          <Seat seat={rival} name={table.names[rival]} />
        </span>
      )}
      {left !== undefined && <b class="civ-chip">{t(moving ? "movement" : "left", { count: left })}</b>}
      {production !== undefined && (
        <span class={cost === undefined ? "civ-chip" : "civ-line"}>
          {t("production")}{" "}
          {cost === undefined ? <b>{production}</b> : <Meter count={production} needed={cost} />}
        </span>
      )}
    </div>
  );
}
