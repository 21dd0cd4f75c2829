import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { formatList, formatTime } from "../i18n/formats";
import { optionsInWords } from "../lobby/options";
import { titleName, titleOf } from "../titles";
import { type TitleChoice, titlesByRound } from "./schedule";
import {
  formatDuration,
  formatNumber,
  meaning,
  plannedRoundName,
  SWITCHES,
  scoringTerm,
  term,
} from "./terms";
import type { LiveTournament, Regulations, Tournament } from "./types";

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
  schedule: ["Schedule", "Calendário"],
  group: [
    "About {size} players in a group, who meet as evenly as possible. Games each: {games}.",
    "Cerca de {size} jogadores por grupo, que se defrontam da forma mais equilibrada possível. Partidas por jogador: {games}.",
  ],
  divisions: ["Divisions", "Divisões"],
  highest_first: ["Highest first: {names}.", "A começar pela mais alta: {names}."],
  season: ["Next season", "Época seguinte"],
  one_up: ["Each group’s best goes up a division.", "O melhor de cada grupo sobe de divisão."],
  up: ["Each group’s best {count} go up a division.", "Os {count} melhores de cada grupo sobem de divisão."],
  one_down: ["Each group’s last goes down a division.", "O último de cada grupo desce de divisão."],
  down: [
    "Each group’s last {count} go down a division.",
    "Os {count} últimos de cada grupo descem de divisão.",
  ],
  drop_outs: [
    "A player who drops out fills a place that goes down.",
    "Quem desistir ocupa um dos lugares de descida.",
  ],
  qualifying: ["Qualifying", "Apuramento"],
  semifinals: [
    "The best {players} play semifinals at {tables} tables. The winners reach the final, and the best of the others fill any seats left. A smaller field gets fewer tables, or none.",
    "Os {players} melhores jogam as meias-finais em {tables} mesas. Os vencedores vão à final, e os melhores dos restantes ocupam os lugares que sobrarem. Com menos inscritos há menos mesas, ou nenhuma.",
  ],
  best: ["Results that count", "Resultados que contam"],
  one_best: ["Only each player’s best result counts.", "Só conta o melhor resultado de cada jogador."],
  some_best: [
    "Only each player’s best {count} results count.",
    "Só contam os {count} melhores resultados de cada jogador.",
  ],
  disputes: [
    "After a round’s last result, you have up to {time} to raise a dispute with the organiser.",
    "Após o último resultado de uma ronda, há até {time} para reclamar junto do organizador.",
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

/** A name and its text. A regulation that does not apply has no text. */
type Row = readonly [string, string | false | 0];

function optionRows({ title, options }: TitleChoice): [string, string][] {
  const listed = titleOf(title);
  return listed ? optionsInWords(listed, options) : [];
}

function titleRows(regulations: Regulations): Row[] {
  if (!regulations.titles.length)
    return [[t("game"), titleName(regulations.title)], ...optionRows(regulations)];
  return titlesByRound(regulations).map((choice, index) => {
    // Every option of every round would bury the few that were changed.
    const defaults = new Map(optionRows({ title: choice.title }));
    const options = optionRows(choice).filter(([name, value]) => defaults.get(name) !== value);
    const words = [titleName(choice.title), ...options.map((option) => option.join(": "))];
    return [plannedRoundName(regulations, index + 1), words.join(" · ")];
  });
}

function groupRows({ regulations, divisions }: Tournament): Row[] {
  const { group_size: size, rounds: games, promote, relegate } = regulations;
  const names = [...new Set([...regulations.divisions, ...divisions])].filter(Boolean);
  const movements = [
    promote && t(promote === 1 ? "one_up" : "up", { count: promote }),
    relegate && t(relegate === 1 ? "one_down" : "down", { count: relegate }),
    relegate && t("drop_outs"),
  ];
  return [
    [t("schedule"), t("group", { size, games })],
    [t("divisions"), names.length && t("highest_first", { names: formatList(names) })],
    [t("season"), movements.filter(Boolean).join(" ")],
  ];
}

export function About({ tournament }: LiveTournament) {
  const { regulations, organiser_name } = tournament;
  const { format, table_size, semifinals, place_points, best_results: best, starts_at } = regulations;
  const { round_seconds, no_show_seconds, dispute_seconds } = regulations;
  const scoring = scoringTerm(regulations.scoring);
  const scale = place_points.length ? ` (${place_points.map(formatNumber).join(" – ")})` : "";
  const rows: Row[] = [
    ...titleRows(regulations),
    [t("organiser"), organiser_name],
    [t("start"), starts_at ? formatTime(starts_at) : t("by_hand")],
    [term(format), meaning(format)],
    ...(format === "groups" ? groupRows(tournament) : []),
    [
      t("qualifying"),
      semifinals && t("semifinals", { tables: semifinals, players: semifinals * table_size }),
    ],
    [term("call_reserves"), regulations.call_reserves && meaning("call_reserves")],
    [t("tables"), t("seats", { count: table_size })],
    [term(scoring), meaning(scoring) + scale],
    [t("best"), best && t(best === 1 ? "one_best" : "some_best", { count: best })],
    [t("clock"), clockInWords(regulations.clock)],
    [t("round"), round_seconds && t("scored", { time: formatDuration(round_seconds) })],
    [t("no_show"), no_show_seconds && t("waits", { time: formatDuration(no_show_seconds) })],
    [term("disputes"), dispute_seconds && t("disputes", { time: formatDuration(dispute_seconds) })],
    ...SWITCHES.map((each): Row => [term(each), regulations[each] && meaning(each)]),
  ];
  return (
    <div class="panel stack">
      <dl class="tournament-terms">
        {rows
          .filter(([, text]) => text)
          .map(([name, text]) => (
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
