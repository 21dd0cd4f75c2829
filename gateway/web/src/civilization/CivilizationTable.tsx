import type { TableProps } from "../game/table";

export default function CivilizationTable(_: TableProps) {
  return <div class="page" />;
}
