import type { Fact, Schema } from "../../api/types";
import type { CivTable } from "../table";

const eventOf = (fact: Fact) => fact.event?.civilization;

/** The facts since the viewer's last move. For a spectator, those of this turn and the one before. */
function recentFacts({ updates, mySeats }: CivTable): Fact[] {
  const starts = updates.flatMap(({ move, facts }, index) => {
    const starts = mySeats.length
      ? move?.seat !== undefined && mySeats.includes(move.seat)
      : facts.some((fact) => eventOf(fact)?.turn_began);
    return starts ? [index] : [];
  });
  return updates.slice(starts.at(mySeats.length ? -1 : -2) ?? 0).flatMap(({ facts }) => facts);
}

/** The viewer's own recent combats, or else the latest of anybody's. */
export function recentCombats(table: CivTable): Schema<"civilization.v1.CombatEnded">[] {
  const all = recentFacts(table).flatMap((fact) => eventOf(fact)?.combat_ended ?? []);
  const own = all.filter(({ seat, combat }) =>
    table.mySeats.some((mine) => mine === seat || mine === combat?.defender),
  );
  return own.length ? own : all.slice(-1);
}
