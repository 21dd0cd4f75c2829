import type { Fact } from "../../api/types";
import { highlightedFacts } from "../../game/highlight";
import { placeOf } from "./changes";
import { at, hex, spaceOf } from "./hexes";
import { coordinates } from "./Inspector";

const HEX = hex();

/** Pins the spaces named by the highlighted log entry, or else by `shown`. */
export function Pins({ shown }: { shown: Fact[] }) {
  const ids = new Set((highlightedFacts.value ?? shown).flatMap((fact) => placeOf(fact) ?? []));
  return [...ids].map((id) => (
    <g key={id} class="civ-pin" transform={at(spaceOf(id))}>
      <path d={HEX} />
      <rect x="-50" y="-66" width="100" height="34" rx="17" />
      <text y="-41">{coordinates(id)}</text>
    </g>
  ));
}
