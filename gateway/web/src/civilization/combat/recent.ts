import type { Fact, Schema } from "../../api/types";
import type { Scene } from "../scene";

const eventOf = (fact: Fact) => fact.event?.civilization;

/** What came of the viewer's last move and all since. For a spectator, this turn and the one before. */
function recentFacts({ updates, mySeats }: Scene): Fact[] {
  const starts = updates.flatMap(({ move, facts }, index) => {
    const starts = mySeats.length
      ? move?.seat !== undefined && mySeats.includes(move.seat)
      : facts.some((fact) => eventOf(fact)?.turn_began);
    return starts ? [index] : [];
  });
  return updates.slice(starts.at(mySeats.length ? -1 : -2) ?? 0).flatMap(({ facts }) => facts);
}

/** The viewer's own recent combats, or else the latest of anybody's. */
export function recentCombats(scene: Scene): Schema<"civilization.v1.CombatEnded">[] {
  const all = recentFacts(scene).flatMap((fact) => eventOf(fact)?.combat_ended ?? []);
  const own = all.filter(({ seat, combat }) =>
    scene.mySeats.some((mine) => mine === seat || mine === combat?.defender),
  );
  return own.length ? own : all.slice(-1);
}
