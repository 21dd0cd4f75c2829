import type { Fact, Schema, Update } from "../api/types";

/** A move and all its consequences: one step of the history slider. The first moment is the set-up. */
export interface Moment {
  /** The version of its first update. */
  from: number;
  /** The version at which play had settled. */
  version: number;
  move?: Schema<"game.v1.Move">;
  facts: Fact[];
}

const isPlay = (update: Update) => Boolean(update.move) || update.facts.some((fact) => fact.event);

/** The log without undone play. Other updates in the undone range, such as a pause, are kept. */
export function withoutUndone(log: readonly Update[]): Update[] {
  let kept: Update[] = [];
  for (const update of log) {
    const to = update.rewound_to;
    if (to !== undefined) kept = kept.filter((each) => each.version <= to || !isPlay(each));
    kept.push(update);
  }
  return kept;
}

export function momentsOf(updates: readonly Update[]): Moment[] {
  const moments: Moment[] = [];
  for (const update of updates) {
    const { version, move, facts } = update;
    const open = moments.at(-1);
    if (!open || move) moments.push({ from: version, version, move, facts: [...facts] });
    else {
      open.facts.push(...facts);
      if (isPlay(update)) open.version = version;
    }
  }
  return moments;
}

/** The index of the moment that a version belongs to. */
export function momentAt(moments: readonly Moment[], version: number): number {
  return Math.max(
    0,
    moments.findLastIndex((moment) => moment.from <= version),
  );
}
