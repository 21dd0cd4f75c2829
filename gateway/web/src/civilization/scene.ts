import type { ListedMove, Schema } from "../api/types";
import type { TableProps } from "../game/table";
import { capitalised } from "../words/formats";
import { nameOf } from "../words/phrases";

export type Player = Schema<"civilization.v1.Player">;
type Printed = Schema<"civilization.v1.Components">;

/** Any component, terrain or term. */
export interface Entry {
  id: string;
  name: string;
  text: string;
  /** The id of the icon that stands for it. */
  icon: string;
  /** The type of focus card that it belongs with. */
  type?: string;
  level?: number;
}

/** What every part of the table draws from. */
export interface Scene extends TableProps {
  view: Schema<"civilization.v1.View">;
  printed: Printed;
  /** Whose side of the table is in front: the viewer's, or for a spectator that of the player in turn. */
  seat: number;
  entry(id: string): Entry;
  /** A component's name, fit to stand alone. */
  title(id: string): string;
}

const indexes = new WeakMap<Printed, Map<string, Entry>>();

function indexOf(printed: Printed): Map<string, Entry> {
  const known = indexes.get(printed);
  if (known) return known;
  const under = (icon: string, list: Omit<Entry, "icon">[]) => list.map((each) => ({ ...each, icon }));
  const entries: Entry[] = [
    ...under("victory", [...printed.victory_cards, ...printed.agendas]),
    ...under("capital", printed.leaders),
    ...under("wonder", printed.wonders),
    ...under("natural_wonder", printed.natural_wonders),
    ...under("city_state", printed.city_states),
    ...under("diplomacy", [...printed.diplomacy_cards, ...printed.special_cards]),
    ...under("government", printed.governments),
    ...printed.focus_cards.map((card) => ({ ...card, icon: card.type })),
    ...[...printed.districts, ...printed.terrains, ...printed.terms].map((each) => ({
      ...each,
      icon: each.id,
    })),
  ];
  const index = new Map(entries.map((entry) => [entry.id, entry]));
  indexes.set(printed, index);
  return index;
}

/** Nothing until the game has started. */
export function sceneOf(props: TableProps): Scene | undefined {
  const view = props.game.state?.civilization;
  const printed = props.components.civilization;
  if (!view || !printed) return undefined;
  const index = indexOf(printed);
  const entry = (id: string) => index.get(id) ?? { id, name: id.replaceAll("_", " "), text: "", icon: id };
  const active = [view.decision?.seat, view.turn].filter((seat) => seat !== undefined);
  const seat = active.find((each) => props.mySeats.includes(each)) ?? props.mySeats[0] ?? active.at(-1) ?? 0;
  return { ...props, view, printed, seat, entry, title: (id) => capitalised(nameOf(entry(id))) };
}

/** The id of a move's first subject of this kind. */
export function subjectOf(listed: ListedMove, kind: string): string | undefined {
  return listed.details?.subjects.find((subject) => subject.kind === kind)?.id;
}

export function roman(level: number): string {
  return ["", "I", "II", "III", "IV"][level] ?? String(level);
}
