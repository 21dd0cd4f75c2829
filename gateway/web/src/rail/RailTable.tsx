import type { TableProps } from "../game/table";

export default function RailTable(_: TableProps) {
  return <div class="page" />;
}
