import { catalogue } from "../i18n/catalogue";
import { formatTime } from "../i18n/formats";
import { shortTitleName } from "../titles";
import { formatNumber, term } from "./terms";
import type { Tournament } from "./types";
import "./tournaments.css";

const t = catalogue({
  entrant: ["1 entrant", "1 inscrito"],
  entrants: ["{count} entrants", "{count} inscritos"],
  one_round: ["1 round", "1 ronda"],
  rounds: ["{count} rounds", "{count} rondas"],
  starts: ["Starts {time}", "Começa a {time}"],
  round: ["Round {round} of {rounds}", "Ronda {round} de {rounds}"],
  open: ["Tables in play: {count}", "Mesas em jogo: {count}"],
  deadline: ["Open tables are scored {time}", "As mesas por acabar são pontuadas a {time}"],
  short: ["Ended early", "Terminou mais cedo"],
});

export function StageBadge({ tournament }: { tournament: Tournament }) {
  return <span class={`badge tournament-${tournament.stage}`}>{term(tournament.stage)}</span>;
}

/** The tournament's format and progress. */
export function Summary({ tournament }: { tournament: Tournament }) {
  const { title, format, rounds, rated } = tournament.regulations;
  const kind = [
    shortTitleName(title),
    term(format),
    t(rounds === 1 ? "one_round" : "rounds", { count: rounds }),
    t(tournament.entrants === 1 ? "entrant" : "entrants", { count: formatNumber(tournament.entrants) }),
    rated && term("rated"),
  ];
  return (
    <div>
      <p class="faint">{kind.filter(Boolean).join(" · ")}</p>
      <p>{progress(tournament).filter(Boolean).join(" · ")}</p>
    </div>
  );
}

function progress({
  stage,
  regulations,
  rounds_paired: round,
  open_tables,
  deadline,
  cut_short,
}: Tournament) {
  const { starts_at, format, rounds } = regulations;
  if (stage === "finished") return [cut_short && t("short")];
  if (!round) return [starts_at && t("starts", { time: formatTime(starts_at) })];
  return [
    format !== "league" && (round > rounds ? term("final") : t("round", { round, rounds })),
    t("open", { count: formatNumber(open_tables) }),
    deadline && t("deadline", { time: formatTime(deadline) }),
  ];
}
