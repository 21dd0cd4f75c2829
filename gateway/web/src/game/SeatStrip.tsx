import { useEffect, useRef } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { capitalised } from "../i18n/formats";
import { Seat } from "../ui/Seat";
import { Clock } from "./Clock";
import { outcomeNote } from "./result";
import type { GameContext } from "./useGame";

const t = catalogue({
  players: ["Players", "Jogadores"],
  yours: ["Your turn", "É a sua vez"],
  theirs: ["To move", "A jogar"],
  you: ["You", "Você"],
  resigned: ["Resigned", "Desistiu"],
  timed_out: ["Out of time", "Sem tempo"],
  forfeited: ["Out of time", "Sem tempo"],
  no_show: ["Absent", "Ausente"],
  awaited: ["Not here yet", "Ainda não chegou"],
});

/** The players, whose turn it is, and their clocks. */
export function SeatStrip({ context, readAt }: { context: GameContext; readAt: number }) {
  const { game, names, mySeats } = context;
  const strip = useRef<HTMLUListElement>(null);
  useEffect(() => {
    const acting = strip.current?.querySelector<HTMLElement>("[aria-current]");
    if (acting) strip.current?.scrollTo({ left: acting.offsetLeft - 40 });
  }, [game.to_act[0]]);

  function note(seat: number): string {
    const { change, bot, present } = game.seats[seat] ?? {};
    const mine = mySeats.includes(seat);
    const outcome = game.result && outcomeNote(game.result, seat);
    if (outcome) return capitalised(outcome);
    if (
      !game.result &&
      bot &&
      (change === "resigned" || change === "timed_out" || change === "forfeited" || change === "no_show")
    )
      return t(change);
    if (game.tournament && !game.finished && !present && !mine) return t("awaited");
    if (game.to_act.includes(seat)) return t(mine ? "yours" : "theirs");
    return mine && mySeats.length < names.length ? t("you") : "";
  }

  return (
    <ul ref={strip} class="game-seats" aria-label={t("players")} tabIndex={0}>
      {game.seats.map(({ bot }, seat) => {
        const seconds = bot || game.finished ? undefined : game.clocks?.seconds_left[seat];
        const running = game.clocks?.running.includes(seat) ?? false;
        return (
          <li
            key={seat}
            class={mySeats.includes(seat) ? "mine" : ""}
            aria-current={game.to_act.includes(seat) || undefined}
            title={names[seat]}
          >
            <Seat seat={seat} name={names[seat]} />
            <small>
              {note(seat) && <span>{note(seat)}</span>}
              {seconds !== undefined && <Clock {...{ seconds, running, readAt }} />}
            </small>
          </li>
        );
      })}
    </ul>
  );
}
