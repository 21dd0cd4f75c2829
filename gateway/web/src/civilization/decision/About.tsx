import type { Schema } from "../../api/types";
import { useNarrow } from "../../ui/hooks";
import { Seat } from "../../ui/Seat";
import { catalogue } from "../../words/catalogue";
import { textOf } from "../../words/phrases";
import { Chip } from "../cards/Card";
import { Meter } from "../cards/Meter";
import { Icon } from "../icons/Icon";
import type { Scene } from "../scene";
import { costOf } from "../wonders/WonderCard";

const t = catalogue({
  slot: ["at slot {slot}", "na posição {slot}"],
  left: ["{count} left", "Restam: {count}"],
  movement: ["Movement {count}", "Movimento {count}"],
  production: ["Production", "Produção"],
});

type Decision = Schema<"civilization.v1.Decision">;

/** Between turns, the icon of the event dial that is being resolved. */
function dialIcon({ view, updates }: Scene): string | undefined {
  if (view.turn !== undefined) return undefined;
  return updates
    .flatMap(({ facts }) => facts.flatMap((fact) => fact.event?.civilization?.dial_turned?.icon ?? []))
    .at(-1);
}

/** A component that opens to show its text. */
function Source({ scene, id }: { scene: Scene; id: string }) {
  const { resolving, combat } = scene.view;
  const entry = scene.entry(id);
  const inSight = resolving?.card === id && resolving.seat === scene.seat;
  return (
    <details class="civ-source" open={!useNarrow() && !combat && !inSight}>
      <summary>
        <Icon id={entry.icon} size={18} />
        <b>{scene.title(id)}</b>
        {resolving?.card === id && t("slot", { slot: resolving.slot })}
      </summary>
      <p class="faint">{textOf(entry)}</p>
    </details>
  );
}

/** What asks a question, what it concerns, and how much is left. */
export function About({ scene, decision }: { scene: Scene; decision: Decision }) {
  const {
    source,
    component,
    figure,
    position,
    rival,
    left,
    production,
  }: Partial<Schema<"civilization.v1.About">> = decision.about ?? {};
  const asker = source || scene.view.resolving?.card || dialIcon(scene);
  const moved = position === undefined ? undefined : scene.view.players[decision.seat]?.row[position]?.card;
  const moving = figure || decision.task?.step === "move_figures";
  const cost = component ? costOf(scene, component, decision.seat) : undefined;
  return (
    <div class="civ-asker">
      {[...new Set([asker, component])].map((id) => id && <Source key={id} scene={scene} id={id} />)}
      {figure && !scene.view.combat && <Chip scene={scene} id={figure.kind} />}
      {moved && <Chip scene={scene} id={moved} />}
      {rival !== undefined && (
        <span class="civ-chip">
          <Seat seat={rival} name={scene.names[rival]} />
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
