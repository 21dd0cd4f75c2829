import type { ComponentType } from "preact";
import { api, unwrap } from "./api/client";
import type { Schema } from "./api/types";
import type { TableProps } from "./game/table";
import { useLoad } from "./ui/hooks";

interface Title {
  name: string;
  shortName: string;
  /** Loads the title's table, which is a separate chunk of the bundle. */
  table(): Promise<{ default: ComponentType<TableProps> }>;
}

/** By the title's id in the API. */
export const TITLES: Record<string, Title> = {
  "1882": {
    name: "1882: Assiniboia",
    shortName: "1882",
    table: () => import("./rail/RailTable"),
  },
  civilization: {
    name: "Civilization: A New Dawn",
    shortName: "Civilization",
    table: () => import("./civilization/CivilizationTable"),
  },
};

export function loadComponents(title: string): Promise<Schema<"game.v1.Components">> {
  return unwrap(api.GET("/v1/titles/{title}/components", { params: { path: { title } } }));
}

/** Loads a title's table and the components that it draws. */
export async function loadTable(title: string) {
  const [module, components] = await Promise.all([TITLES[title]?.table(), loadComponents(title)]);
  return module && { Table: module.default, components };
}

export interface SeatLimits {
  fewest: number;
  most: number;
}

/** A title's limits on the number of players. Undefined until they have loaded. */
export function useSeatLimits(title: string): { limits?: SeatLimits; error: unknown } {
  const { data, error } = useLoad(() => loadComponents(title), [title]);
  return { limits: data && { fewest: data.fewest_seats, most: data.most_seats }, error };
}
