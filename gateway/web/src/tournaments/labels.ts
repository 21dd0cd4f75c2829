// The names of rounds, groups and tables.
import { shortTitleName } from "../titles";
import { plannedRoundName, term } from "./terms";
import type { Table, Tournament } from "./types";

/** Joins the parts that are present. */
export const dotted = (...parts: (string | false | 0 | undefined)[]) => parts.filter(Boolean).join(" · ");

/** The regulations as they are played: a field may be too small for its semifinals. */
export function asPlayed({ regulations, semifinals_skipped }: Tournament) {
  return semifinals_skipped ? { ...regulations, semifinals: 0 } : regulations;
}

export const roundName = (tournament: Tournament, round: number) =>
  plannedRoundName(asPlayed(tournament), round);

export function groupName({ division, group }: { division: string; group: number }): string {
  return dotted(division, term("group", { number: group }));
}

/** Groups play all their rounds at once, so there a table's number alone does not identify it. */
export function tableName({ round, number, group }: Pick<Table, "round" | "number" | "group">): string {
  return group ? term("round_table", { round, number }) : term("table", { number });
}

/** What is played at a table, and in which part of the tournament. */
export function tableDetails(tournament: Tournament, table: Table): string {
  return dotted(
    table.round > tournament.regulations.rounds && roundName(tournament, table.round),
    shortTitleName(table.title),
    table.group && groupName(table),
  );
}
