// Steps through a tile's legal placements. Flipping, then turning, then shifting reaches every one.
import type { ListedMove } from "../../api/types";
import { centre, type Space } from "./hexes";
import { outcomeOf } from "./targets";

export const placementOf = (listed: ListedMove) => listed.move.civilization?.place_tile?.placement;

const face = (listed: ListedMove) => `${placementOf(listed)?.tile}${placementOf(listed)?.side}`;
const rotation = (listed: ListedMove) => placementOf(listed)?.rotation ?? 0;

function middle(listed: ListedMove) {
  const points = (outcomeOf(listed)?.lands ?? []).map((land) => centre(land.space));
  const mean = (axis: "x" | "y") => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}

function nearest(moves: ListedMove[], to: { x: number; y: number }): ListedMove | undefined {
  const distance = (listed: ListedMove) => Math.hypot(middle(listed).x - to.x, middle(listed).y - to.y);
  return moves.toSorted((one, other) => distance(one) - distance(other))[0];
}

/** The next distinct item, wrapping around. Undefined if there is only one. */
function after<T>(all: T[], current: T): T | undefined {
  const distinct = [...new Set(all)];
  return distinct.length > 1 ? distinct[(distinct.indexOf(current) + 1) % distinct.length] : undefined;
}

const sameFace = (moves: ListedMove[], now: ListedMove) =>
  moves.filter((listed) => face(listed) === face(now));

export function flipped(moves: ListedMove[], now: ListedMove): ListedMove | undefined {
  const next = after(moves.map(face), face(now));
  return nearest(
    moves.filter((listed) => face(listed) === next),
    middle(now),
  );
}

export function turned(moves: ListedMove[], now: ListedMove): ListedMove | undefined {
  const candidates = sameFace(moves, now);
  const next = after(candidates.map(rotation).sort(), rotation(now));
  return nearest(
    candidates.filter((listed) => rotation(listed) === next),
    middle(now),
  );
}

export function shifted(moves: ListedMove[], now: ListedMove): ListedMove | undefined {
  return after(
    sameFace(moves, now).filter((listed) => rotation(listed) === rotation(now)),
    now,
  );
}

/** Of the placements that cover a space, the best centred on it, or the next if the tile is there already. */
export function movedTo(space: Space, covering: ListedMove[], now: ListedMove): ListedMove {
  const candidates = sameFace(covering, now);
  if (candidates.includes(now)) return after(candidates, now) ?? now;
  return nearest(candidates.length ? candidates : covering, centre(space)) ?? now;
}
