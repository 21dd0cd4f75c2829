import { plannedRoundName, term } from "../terms";
import type { Tournament } from "../types";

/** Such as "Round 2, table 3" or "Semifinals, table 1". */
export function fullTableName(
  { regulations }: Tournament,
  { round, number }: { round: number; number: number },
) {
  if (round <= regulations.rounds) return term("round_table", { round, number });
  return `${plannedRoundName(regulations, round)}, ${term("table", { number }).toLowerCase()}`;
}
