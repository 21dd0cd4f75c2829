import type { CivTable } from "../table";
import { EventDial } from "./EventDial";
import { TechDial } from "./TechDial";
import "./dials.css";

export function Dials({ table }: { table: CivTable }) {
  return (
    <div class="civ-cards civ-pairs padded">
      <TechDial table={table} />
      <EventDial table={table} />
    </div>
  );
}
