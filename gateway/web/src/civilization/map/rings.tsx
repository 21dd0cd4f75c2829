import { DrawingIcon } from "../icons/Icon";
import { hex } from "./hexes";
import { PAPER } from "./pieces";

const RING = hex(37);

/** The ring around a space that can be picked. */
export function TargetRing({ attack }: { attack: boolean }) {
  return (
    <g class="civ-target-ring">
      <path class="casing" d={RING} />
      <path class="stroke" d={RING} />
      {attack && (
        <>
          <circle class="head" cy="-30" r="12" />
          <DrawingIcon id="military" size={16} y={-30} colour={PAPER} />
        </>
      )}
    </g>
  );
}

/** The ring around the space that the decision is about. */
export function SubjectRing() {
  return (
    <g class="civ-about">
      <circle class="casing" r="33" />
      <circle class="stroke" r="33" pathLength={24} />
    </g>
  );
}
