import type { Schema } from "../api/types";
import type { TableProps } from "../game/table";
import { capitalised } from "../i18n/formats";
import { nameOf } from "../i18n/phrases";

export type Player = Schema<"civilization.v1.Player">;
type Printed = Schema<"civilization.v1.Components">;

/** Any component, terrain or term. */
interface Component {
  id: string;
  name: string;
  text: string;
  /** The id of the icon that stands for it. */
  icon: string;
  /** The type of focus card that it belongs with. */
  type?: string;
  level?: number;
  /** The resource that a natural wonder counts as. */
  resource?: string;
}

/** The state that every part of Civilization's table renders from. */
export interface CivTable extends TableProps {
  view: Schema<"civilization.v1.View">;
  printed: Printed;
  /** The seat whose row and costs are shown: the viewer's, or for a spectator the active player's. */
  seat: number;
  entry(id: string): Component;
  /** A component's translated name, capitalised. */
  title(id: string): string;
}

const indexes = new WeakMap<Printed, Map<string, Component>>();

function componentIndex(printed: Printed): Map<string, Component> {
  const known = indexes.get(printed);
  if (known) return known;
  const withIcon = (icon: string, list: Omit<Component, "icon">[]) => list.map((each) => ({ ...each, icon }));
  const entries: Component[] = [
    ...withIcon("victory", [...printed.victory_cards, ...printed.agendas]),
    ...withIcon("capital", printed.leaders),
    ...withIcon("wonder", printed.wonders),
    ...withIcon("natural_wonder", printed.natural_wonders),
    ...withIcon("city_state", printed.city_states),
    ...withIcon("diplomacy", [...printed.diplomacy_cards, ...printed.special_cards]),
    ...withIcon("government", printed.governments),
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

/** Returns undefined until the game has started. */
export function civTableOf(props: TableProps): CivTable | undefined {
  const view = props.game.state?.civilization;
  const printed = props.components.civilization;
  if (!view || !printed) return undefined;
  const index = componentIndex(printed);
  const entry = (id: string) => index.get(id) ?? { id, name: id.replaceAll("_", " "), text: "", icon: id };
  const active = [view.decision?.seat, view.turn].filter((seat) => seat !== undefined);
  const seat = active.find((each) => props.mySeats.includes(each)) ?? props.mySeats[0] ?? active.at(-1) ?? 0;
  return { ...props, view, printed, seat, entry, title: (id) => capitalised(nameOf(entry(id))) };
}

export function roman(level: number): string {
  return ["", "I", "II", "III", "IV"][level] ?? String(level);
}
