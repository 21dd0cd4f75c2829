import { Emblem } from "../icons/Icon";
import { hex } from "./hexes";
import { PAPER } from "./pieces";

const RING = hex(37);

/** A space that may be picked. */
export function Light({ attack }: { attack: boolean }) {
  return (
    <g class="civ-light">
      <path class="casing" d={RING} />
      <path class="stroke" d={RING} />
      {attack && (
        <>
          <circle class="head" cy="-30" r="12" />
          <Emblem id="military" size={16} y={-30} colour={PAPER} />
        </>
      )}
    </g>
  );
}

/** The space that the decision is about. */
export function About() {
  return (
    <g class="civ-about">
      <circle class="casing" r="33" />
      <circle class="stroke" r="33" pathLength={24} />
    </g>
  );
}
