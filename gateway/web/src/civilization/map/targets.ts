import type { ListedMove } from "../../api/types";

export const outcomeOf = (listed: ListedMove) => listed.details?.civilization;

export const isAttack = (listed: ListedMove) => Boolean(outcomeOf(listed)?.combats.length);

/** The ids of the spaces that a move concerns, the main one first. */
export function spacesOf(listed: ListedMove): string[] {
  return (listed.details?.subjects ?? []).filter(({ kind }) => kind === "space").map(({ id }) => id);
}

/** The moves that each space picks, by its id. Any space that a tile would cover picks that placement. */
export function targetsOf(moves: ListedMove[]): Map<string, ListedMove[]> {
  const targets = new Map<string, ListedMove[]>();
  for (const listed of moves) {
    const spaces = spacesOf(listed);
    for (const id of listed.move.civilization?.place_tile ? spaces : spaces.slice(0, 1)) {
      targets.set(id, [...(targets.get(id) ?? []), listed]);
    }
  }
  return targets;
}
