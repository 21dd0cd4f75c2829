import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { ListedMove, Schema } from "../api/types";
import type { TableProps } from "../game/table";

export type View = Schema<"rail.v1.View">;
export type Corporation = Schema<"rail.v1.Corporation">;
export type Kind = keyof Schema<"rail.v1.Move">;

export interface Table extends TableProps {
  view: View;
  printed: Schema<"rail.v1.Components">;
  /** The moves of the viewer's own turn. Empty while others are to act. */
  moves: ListedMove[];
  /** The listed uses of privates' powers, which the viewer may have out of turn too. */
  powers: ListedMove[];
  /** An amount in the title's currency. */
  money(amount: number): string;
  /** The private or corporation that the player has selected. Cards and controls share it. */
  picked: string;
  pick(id: string): void;
}

export const TableContext = createContext<Table | undefined>(undefined);

export function useTable(): Table {
  const table = useContext(TableContext);
  if (!table) throw new Error("This part belongs inside RailTable.");
  return table;
}

export function byId<T extends { id: string }>(items: readonly T[], id: string | undefined): T | undefined {
  return items.find((item) => item.id === id);
}

export function ofKind(moves: readonly ListedMove[], ...kinds: Kind[]): ListedMove[] {
  return moves.filter(({ move }) => kinds.some((kind) => move.rail?.[kind]));
}

/** The colours of the title's tiles, in the order in which they come into play. */
export function coloursOf(printed: Table["printed"]) {
  return (["yellow", "green", "brown", "gray"] as const).filter((colour) =>
    printed.tiles.some(({ face }) => face.colour === colour),
  );
}

export function percentOf(player: Schema<"rail.v1.Player"> | undefined, corporation: string): number {
  return player?.shares.find((holding) => holding.corporation === corporation)?.percent ?? 0;
}

/** The corporations, with founded ones first in order of price. */
export function corporationsInOrder(view: View): Corporation[] {
  const founded = view.operating_order.flatMap((id) => byId(view.corporations, id) ?? []);
  return [...founded, ...view.corporations.filter((corporation) => !founded.includes(corporation))];
}
