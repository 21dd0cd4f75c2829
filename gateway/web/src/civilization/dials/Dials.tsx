import type { Scene } from "../scene";
import { EventDial } from "./EventDial";
import { TechDial } from "./TechDial";
import "./dials.css";

export function Dials({ scene }: { scene: Scene }) {
  return (
    <div class="civ-cards civ-pairs padded">
      <TechDial scene={scene} />
      <EventDial scene={scene} />
    </div>
  );
}
