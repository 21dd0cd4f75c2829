import { useLocation } from "preact-iso";
import { api, session, unwrap } from "../api/client";
import { ensurePlayer } from "../api/guest";
import type { Schema } from "../api/types";
import { isVacant, namesOf } from "../game/seats";
import { catalogue } from "../i18n/catalogue";
import { formatList } from "../i18n/formats";
import { dismiss } from "../shell/feed";
import { titleName } from "../titles";
import { Button } from "../ui/Button";
import { useAction } from "../ui/hooks";
import { Failure } from "../ui/Notice";
import { Seat } from "../ui/Seat";
import { TitleArt } from "./TitleArt";

type Game = Schema<"api.v1.ListedGame">;

const t = catalogue({
  yours: ["Your turn", "É a sua vez"],
  invited: ["You are invited", "Tem um convite"],
  waiting: ["Waiting for players", "À espera de jogadores"],
  playing: ["In play", "A decorrer"],
  turn: ["To move: {names}", "A jogar: {names}"],
  finished: ["Finished", "Terminado"],
  paused: ["Paused", "Em pausa"],
  parked: ["Stopped by a fault", "Parado por uma falha"],
  cancelled: ["Cancelled", "Cancelado"],
  private: ["Private", "Privado"],
  rated: ["Rated", "Pontuado"],
  tournament: ["Tournament", "Torneio"],
  live: ["{minutes} min + {seconds} s", "{minutes} min + {seconds} s"],
  hours: ["{hours} h a move", "{hours} h por jogada"],
  join: ["Join", "Juntar-se"],
  accept: ["Accept", "Aceitar"],
  decline: ["Decline", "Recusar"],
});

function statusText({ status, to_act, seats }: Game): string {
  if (status === "active" && to_act.length)
    return t("turn", { names: formatList(to_act.map((seat) => namesOf({ seats })[seat] ?? "")) });
  return status === "active" || status === "settling" || status === "unspecified" ? t("playing") : t(status);
}

function badges({ clock, ...game }: Game): string[] {
  const { live, correspondence } = clock ?? {};
  return [
    game.tournament && t("tournament"),
    game.private && t("private"),
    game.rated && t("rated"),
    live && t("live", { minutes: Math.ceil(live.bank_seconds / 60), seconds: live.increment_seconds }),
    correspondence && t("hours", { hours: correspondence.hours_per_move }),
  ].filter((badge): badge is string => !!badge);
}

export function GameCard({ game, onChange }: { game: Game; onChange(): void }) {
  const { route } = useLocation();
  const { run, busy, error } = useAction();
  const me = session.value?.id;
  const mine = game.seats.filter((seat) => me && seat.player === me);
  const names = namesOf(game);
  const waiting = game.status === "waiting";
  const invited = waiting && mine.some((seat) => !seat.accepted);
  const myTurn =
    game.status === "active" &&
    game.seats.some((seat, at) => mine.includes(seat) && game.to_act.includes(at));
  const params = { path: { id: game.id } };
  const takeSeat = () =>
    run(async () => {
      await ensurePlayer();
      if (invited) await unwrap(api.POST("/v1/games/{id}/accept", { params }));
      else await unwrap(api.POST("/v1/games/{id}/join", { params, body: {} }));
      route(`/games/${game.id}`);
    });
  const decline = () =>
    run(async () => {
      await unwrap(api.POST("/v1/games/{id}/leave", { params }));
      dismiss(game.id);
      onChange();
    });
  return (
    <li class={`lobby-game ${myTurn || invited ? "wanted" : ""}`}>
      <TitleArt title={game.title} />
      <div class="stack">
        <a href={`/games/${game.id}`}>
          <strong>{titleName(game.title)}</strong>{" "}
          <span class="lobby-standing">
            {myTurn ? t("yours") : invited ? t("invited") : statusText(game)}
          </span>
        </a>
        <div class="row lobby-seats small">
          {game.seats.map((seat, at) => (
            <span key={at} class={isVacant(seat) ? "lobby-vacant" : ""}>
              <Seat seat={at} name={names[at]} />
            </span>
          ))}
        </div>
        <div class="row lobby-foot">
          {badges(game).map((badge) => (
            <span key={badge} class="badge">
              {badge}
            </span>
          ))}
          {(invited || (waiting && !mine.length && game.seats.some((seat) => seat.open))) && (
            <span class="row lobby-actions">
              {invited && (
                <Button disabled={busy} onClick={decline}>
                  {t("decline")}
                </Button>
              )}
              <Button tone="primary" disabled={busy} onClick={takeSeat}>
                {t(invited ? "accept" : "join")}
              </Button>
            </span>
          )}
        </div>
        <Failure error={error} />
      </div>
    </li>
  );
}
