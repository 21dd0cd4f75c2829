import type { Fact, Update } from "../../api/types";
import { idOf } from "./hexes";

/** The space where a line of the log happened. */
export function placeOf(fact: Fact): string | undefined {
  const event = fact.event?.civilization;
  const change =
    event?.token_placed ??
    event?.token_removed ??
    event?.token_flipped ??
    event?.city_placed ??
    event?.city_removed ??
    event?.wonder_placed ??
    event?.figure_moved ??
    event?.caravan_arrived ??
    event?.barbarian_moved ??
    event?.combat_began?.combat ??
    event?.combat_ended?.combat ??
    (event?.map_grew?.placement ? { space: event.map_grew.placement.anchor } : event?.map_grew?.lands[0]);
  return change?.space && idOf(change.space);
}

/** By space, what has happened there in each player's latest turn; before the first turn, in the last move. */
export function recentChanges(updates: Update[], players: number): Map<string, Fact[]> {
  const facts = updates.flatMap((update) => update.facts);
  const turns = facts.flatMap((fact, index) => (fact.event?.civilization?.turn_began ? [index] : []));
  const last = updates.at(-1);
  const recent = turns.length ? facts.slice(turns.slice(-players)[0]) : last?.move ? last.facts : [];
  const changes = new Map<string, Fact[]>();
  for (const fact of recent) {
    // A combat is listed once, by its `combat_ended`.
    const id = !fact.event?.civilization?.combat_began && placeOf(fact);
    if (id) changes.set(id, [...(changes.get(id) ?? []), fact]);
  }
  return changes;
}
