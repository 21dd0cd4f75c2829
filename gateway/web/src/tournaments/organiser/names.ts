import { roundName } from "../labels";
import { term } from "../terms";
import type { Tournament } from "../types";

/** Such as "Round 2, table 3" or "Semifinals, table 1". */
export function fullTableName(tournament: Tournament, { round, number }: { round: number; number: number }) {
  if (round <= tournament.regulations.rounds) return term("round_table", { round, number });
  return `${roundName(tournament, round)}, ${term("table", { number }).toLowerCase()}`;
}
