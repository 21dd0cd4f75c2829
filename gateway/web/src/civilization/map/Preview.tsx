import type { ListedMove } from "../../api/types";
import type { CivTable } from "../table";
import { Contents } from "./Contents";
import { at, centre, idOf, outline, spaceOf } from "./hexes";
import { City } from "./pieces";
import { emptySpace } from "./spaceContents";
import { Terrain } from "./Terrain";
import { isAttack, outcomeOf, spacesOf } from "./targets";

/** Previews a move: where its tile would lie, the path of its figure, and the spaces that it affects. */
export function Preview({ listed, table }: { listed: ListedMove; table: CivTable }) {
  const { lands = [], capital, path = [] } = outcomeOf(listed) ?? {};
  const edge = outline(lands.length ? lands.map((land) => land.space) : spacesOf(listed).map(spaceOf));
  const points = path.map(centre);
  const [from, to] = points.slice(-2);
  const angle = from && to ? Math.atan2(to.y - from.y, to.x - from.x) : 0;
  // The arrow stops short of the middle, where the target stands.
  const tip = from && to && { x: to.x - 26 * Math.cos(angle), y: to.y - 26 * Math.sin(angle) };
  const route = tip && [...points.slice(0, -1), tip].map(({ x, y }) => `${x},${y}`).join(" ");
  return (
    <g class={isAttack(listed) ? "civ-preview attack" : "civ-preview"}>
      <Terrain lands={lands} />
      {lands.map((land) => (
        <Contents key={idOf(land.space)} contents={emptySpace(land)} table={table} />
      ))}
      {capital && (
        <g transform={at(capital)}>
          <City seat={listed.seat} capital mature={false} />
        </g>
      )}
      <path class="casing" d={edge} />
      <path class="stroke" d={edge} />
      {tip && (
        <g class="civ-way">
          <polyline class="casing" points={route} />
          <polyline class="stroke" points={route} />
          <path
            class="head"
            d="M-4-9 11 0-4 9z"
            transform={`translate(${tip.x} ${tip.y}) rotate(${(angle * 180) / Math.PI})`}
          />
        </g>
      )}
    </g>
  );
}
