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

export function percentOf(player: Schema<"rail.v1.Player"> | undefined, corporation: string): number {
  return player?.shares.find((holding) => holding.corporation === corporation)?.percent ?? 0;
}

/** The corporations, with founded ones first in order of price. */
export function corporationsInOrder(view: View): Corporation[] {
  const founded = view.operating_order.flatMap((id) => byId(view.corporations, id) ?? []);
  return [...founded, ...view.corporations.filter((corporation) => !founded.includes(corporation))];
}
