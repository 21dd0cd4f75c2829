import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { formatTime } from "../i18n/formats";
import { optionsInWords } from "../lobby/options";
import { titleName, titleOf } from "../titles";
import { formatDuration, formatNumber, meaning, SWITCHES, term } from "./terms";
import type { LiveTournament, Regulations } from "./types";

const t = catalogue({
  game: ["Game", "Jogo"],
  organiser: ["Organiser", "Organizador"],
  tables: ["Tables", "Mesas"],
  seats: [
    "{count} seats. Any players left over make a table a little larger or smaller, so nobody sits out.",
    "{count} lugares. Quem sobrar torna uma mesa um pouco maior ou menor, e ninguém fica de fora.",
  ],
  start: ["Start", "Início"],
  by_hand: ["When the organiser says so.", "Quando o organizador decidir."],
  clock: ["Clock", "Relógio"],
  untimed: ["None.", "Nenhum."],
  live: ["{bank} each, and {increment} more a move.", "{bank} para cada um, e mais {increment} por jogada."],
  correspondence: ["{time} a move.", "{time} por jogada."],
  night: ["Stopped from {start} to {end} ({time_zone}).", "Parado das {start} às {end} ({time_zone})."],
  default_move: [
    "Out of time, safe moves are made for you.",
    "Sem tempo, são feitas jogadas seguras por si.",
  ],
  bot: ["Out of time, a bot plays on for you.", "Sem tempo, um bot continua por si."],
  forfeit: ["Out of time, you place last.", "Sem tempo, fica em último."],
  round: ["A round’s end", "Fim da ronda"],
  scored: [
    "Open tables are scored as they stand after {time}.",
    "As mesas por acabar são pontuadas como estão após {time}.",
  ],
  no_show: ["No-shows", "Faltas de comparência"],
  waits: [
    "A table waits {time} for a player’s first move.",
    "A mesa espera {time} pela primeira jogada de cada um.",
  ],
  ties: [
    "Equal points are parted by, in this order:",
    "Os empates em pontos desfazem-se, por esta ordem, por:",
  ],
});

function clockInWords(clock?: Schema<"game.v1.Clock">): string {
  if (!clock) return t("untimed");
  const { live, correspondence: slow, on_timeout } = clock;
  return [
    live &&
      t("live", {
        bank: formatDuration(live.bank_seconds),
        increment: formatDuration(live.increment_seconds),
      }),
    slow && t("correspondence", { time: formatDuration(slow.hours_per_move * 3600) }),
    slow?.nightly_pause && t("night", slow.nightly_pause),
    t(on_timeout === "unspecified" ? "default_move" : on_timeout),
  ]
    .filter(Boolean)
    .join(" ");
}

export function About({ tournament: { regulations, organiser_name } }: LiveTournament) {
  const { title, format, scoring, place_points, starts_at, round_seconds, no_show_seconds } = regulations;
  const scale = place_points.length ? ` (${place_points.map(formatNumber).join(" – ")})` : "";
  const listed = titleOf(title);
  const rows = [
    [t("game"), titleName(title)],
    ...(listed ? optionsInWords(listed, regulations.options) : []),
    [t("organiser"), organiser_name],
    [t("start"), starts_at ? formatTime(starts_at) : t("by_hand")],
    [term(format), meaning(format)],
    [t("tables"), t("seats", { count: regulations.table_size })],
    [term(scoring), meaning(scoring) + scale],
    [t("clock"), clockInWords(regulations.clock)],
    ...(round_seconds ? [[t("round"), t("scored", { time: formatDuration(round_seconds) })]] : []),
    ...(no_show_seconds ? [[t("no_show"), t("waits", { time: formatDuration(no_show_seconds) })]] : []),
    ...SWITCHES.filter((each) => regulations[each]).map((each) => [term(each), meaning(each)]),
  ];
  return (
    <div class="panel stack">
      <dl class="tournament-terms">
        {rows.map(([name, text]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      <TieBreaksExplained regulations={regulations} />
    </div>
  );
}

export function TieBreaksExplained({ regulations }: { regulations: Regulations }) {
  return (
    <div class="small">
      <p>{t("ties")}</p>
      <ol class="tournament-ties">
        {regulations.tie_breaks.map((each) => (
          <li key={each}>
            <b>{term(each)}.</b> <span class="faint">{meaning(each)}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
