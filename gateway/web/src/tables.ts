import type { ComponentType } from "preact";
import type { TableProps } from "./game/table";
import { loadComponents, titleOf } from "./titles";

/** By family. Each table is a separate chunk of the bundle. */
const TABLES: Record<string, () => Promise<{ default: ComponentType<TableProps> }>> = {
  rail: () => import("./rail/RailTable"),
  civilization: () => import("./civilization/CivilizationTable"),
};

/** Loads a title's table and the components that it draws. */
export async function loadTable(title: string) {
  const table = TABLES[titleOf(title)?.family ?? ""];
  const [module, components] = await Promise.all([table?.(), loadComponents(title)]);
  return module && { Table: module.default, components };
}
