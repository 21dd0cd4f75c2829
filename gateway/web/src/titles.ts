import type { ComponentType } from "preact";
import { api, ask } from "./api/client";
import type { Schema } from "./api/types";
import type { TableProps } from "./game/table";
import { useLoad } from "./ui/hooks";

interface Title {
  name: string;
  shortName: string;
  /** Each title's table is a part of the bundle that loads when it is first needed. */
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
  return ask(api.GET("/v1/titles/{title}/components", { params: { path: { title } } }));
}

export interface SeatLimits {
  fewest: number;
  most: number;
}

/** How many can play a title, once the server has said. */
export function useSeatLimits(title: string): { limits?: SeatLimits; error: unknown } {
  const { data, error } = useLoad(() => loadComponents(title), [title]);
  return { limits: data && { fewest: data.fewest_seats, most: data.most_seats }, error };
}
