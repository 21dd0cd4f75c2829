import { catalogue } from "../i18n/catalogue";
import { formatList, formatTime } from "../i18n/formats";
import { shortTitleName } from "../titles";
import { roundName } from "./labels";
import { titlesByRound } from "./schedule";
import { formatNumber, term } from "./terms";
import type { Tournament } from "./types";
import "./tournaments.css";

const t = catalogue({
  entrant: ["1 entrant", "1 inscrito"],
  entrants: ["{count} entrants", "{count} inscritos"],
  one_round: ["1 round", "1 ronda"],
  rounds: ["{count} rounds", "{count} rondas"],
  one_game: ["1 game each", "1 partida por jogador"],
  games: ["{count} games each", "{count} partidas por jogador"],
  titles: ["{count} titles", "{count} jogos"],
  draft: ["The organiser is reviewing the pairings", "O organizador está a rever os emparelhamentos"],
  disputes: ["Results can be disputed until {time}", "Aceitam-se reclamações até {time}"],
  previous: ["Previous season", "Época anterior"],
  starts: ["Starts {time}", "Começa a {time}"],
  round: ["Round {round} of {rounds}", "Ronda {round} de {rounds}"],
  open: ["Tables in play: {count}", "Mesas em jogo: {count}"],
  deadline: ["Open tables are scored {time}", "As mesas por acabar são pontuadas a {time}"],
  short: ["Ended early", "Terminou mais cedo"],
});

const MAX_TITLES_NAMED = 4;

export function StageBadge({ tournament }: { tournament: Tournament }) {
  return <span class={`badge tournament-${tournament.stage}`}>{term(tournament.stage)}</span>;
}

/** The tournament's format and progress. A brief one has no link, so that it can lie within one. */
export function Summary({ tournament, brief }: { tournament: Tournament; brief?: boolean }) {
  const { format, rounds, rated } = tournament.regulations;
  const titles = [...new Set(titlesByRound(tournament.regulations).map(({ title }) => title))];
  const [one, several] =
    format === "groups" ? (["one_game", "games"] as const) : (["one_round", "rounds"] as const);
  const kind = [
    titles.length > MAX_TITLES_NAMED
      ? t("titles", { count: titles.length })
      : formatList(titles.map(shortTitleName)),
    term(format),
    t(rounds === 1 ? one : several, { count: rounds }),
    t(tournament.entrants === 1 ? "entrant" : "entrants", { count: formatNumber(tournament.entrants) }),
    rated && term("rated"),
  ];
  return (
    <div>
      <p class="faint">
        {kind.filter(Boolean).join(" · ")}
        {tournament.previous_season && !brief && (
          <>
            {" · "}
            <a href={`/tournaments/${tournament.previous_season}`}>{t("previous")}</a>
          </>
        )}
      </p>
      <p>{progress(tournament).filter(Boolean).join(" · ")}</p>
    </div>
  );
}

function progress(tournament: Tournament) {
  const { stage, regulations, rounds_paired: round, open_tables, deadline, cut_short } = tournament;
  const { draft, disputes_until } = tournament;
  const { starts_at, format, rounds } = regulations;
  if (stage === "finished") return [cut_short && t("short")];
  if (draft) return [t("draft")];
  if (!round) return [starts_at && t("starts", { time: formatTime(starts_at) })];
  const inTurn = format !== "league" && format !== "groups";
  const current = inTurn && (round > rounds ? roundName(tournament, round) : t("round", { round, rounds }));
  if (disputes_until) return [current, t("disputes", { time: formatTime(disputes_until) })];
  return [
    current,
    t("open", { count: formatNumber(open_tables) }),
    deadline && t("deadline", { time: formatTime(deadline) }),
  ];
}
