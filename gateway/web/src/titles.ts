import type { ComponentType } from "preact";
import { api, ask } from "./api/client";
import type { Schema } from "./api/types";
import type { TableProps } from "./game/table";

interface Title {
  name: string;
  shortName: string;
  mostSeats: number;
  /** Each title's table is a part of the bundle that loads when it is first needed. */
  table(): Promise<{ default: ComponentType<TableProps> }>;
}

/** By the title's id in the API. */
export const TITLES: Record<string, Title> = {
  "1882": {
    name: "1882: Assiniboia",
    shortName: "1882",
    mostSeats: 6,
    table: () => import("./rail/RailTable"),
  },
  civilization: {
    name: "Civilization: A New Dawn",
    shortName: "Civilization",
    mostSeats: 5,
    table: () => import("./civilization/CivilizationTable"),
  },
};

export function loadComponents(title: string): Promise<Schema<"game.v1.Components">> {
  return ask(api.GET("/v1/titles/{title}/components", { params: { path: { title } } }));
}
