import { useEffect, useState } from "preact/hooks";
import { api, Refusal, unwrap } from "../api/client";
import { hasPlaces, outcomeNote, remarks } from "../game/result";
import { catalogue } from "../i18n/catalogue";
import { formatTime, money } from "../i18n/formats";
import { titleOf } from "../titles";
import { Button } from "../ui/Button";
import { Seat } from "../ui/Seat";
import { tableDetails, tableName } from "./labels";
import { useLiveLoad } from "./paging";
import { formatNumber, term } from "./terms";
import type { LiveTournament, Table } from "./types";

const t = catalogue({
  opening: ["Opening", "A abrir"],
  playing: ["In play", "Em jogo"],
  over: ["Over", "Terminada"],
  to_move: ["to move", "a jogar"],
  replaced: ["a bot plays on", "joga um bot"],
  closed: ["Closed to outsiders until the round ends.", "Fechada ao público até ao fim da ronda."],
  withheld: ["The result is kept until the round ends.", "O resultado só é revelado no fim da ronda."],
  void: ["This table could not be played.", "Esta mesa não pôde ser jogada."],
  put_off: [
    "This table was held up, so it is not scored before {time}.",
    "Esta mesa esteve parada, pelo que não é pontuada antes de {time}.",
  ],
  awaited: ["not here yet", "ainda não chegou"],
  play: ["Play", "Jogar"],
  watch: ["Watch", "Assistir"],
  review: ["Review", "Rever"],
  direct: ["Step in", "Intervir"],
  place: ["{place}.", "{place}.º"],
});

/** Open tables are polled: moves make no bulletin, and a stream for each table would exceed the reader's limit. */
const POLL_SECONDS = 15;

function useOpenGame({ game: id, created, finished }: Table, revision: unknown) {
  const [polls, setPolls] = useState(0);
  const open = created && !finished;
  useEffect(() => {
    if (!open) return;
    const timer = setInterval(() => document.hidden || setPolls((count) => count + 1), POLL_SECONDS * 1000);
    return () => clearInterval(timer);
  }, [open]);
  return useLiveLoad(
    async () => (open ? unwrap(api.GET("/v1/games/{id}", { params: { path: { id } } })) : undefined),
    [id, open],
    `${polls} ${revision}`,
  );
}

export function scoreIn(title: string, score: number): string {
  const currency = titleOf(title)?.currency;
  return currency ? money(score, currency) : formatNumber(score);
}

export function TableCard({
  live,
  table,
  onManage,
}: {
  live: LiveTournament;
  table: Table;
  onManage(): void;
}) {
  const { tournament, organising, changed } = live;
  const { data: game, error } = useOpenGame(
    table,
    tournament.open_tables <= 4 ? changed.anything : tournament.stage,
  );
  const own = table.entrants.indexOf(tournament.own_entrant?.id ?? "");
  const { outcome } = table;
  const remarkText = outcome && table.created && remarks(outcome, tournament.regulations.rated);
  const withheld = table.finished && table.created && !outcome;
  const closed = error instanceof Refusal && error.status === 404;
  const mayLook = table.created && !closed && (!withheld || organising || own >= 0);
  const seats = table.names.map((name, seat) => ({ name, seat, result: outcome?.seats[seat] }));
  seats.sort((one, other) => (one.result?.place ?? 0) - (other.result?.place ?? 0));
  const title = tableName(table);
  const playing = own >= 0 && !table.finished;
  return (
    <article class={`panel tournament-table ${own >= 0 ? "tournament-own" : ""}`} aria-label={title}>
      <div class="row spread">
        <h2>{title}</h2>
        {game?.paused ? (
          <span class="badge tournament-paused">{term("paused")}</span>
        ) : (
          <span class={`badge ${table.finished ? "" : "tournament-running"}`}>
            {t(table.finished ? "over" : table.created ? "playing" : "opening")}
          </span>
        )}
      </div>
      <p class="faint small tournament-name">{tableDetails(tournament, table)}</p>
      <ul class="tournament-seats">
        {seats.map(({ name, seat, result }) => (
          <li key={seat}>
            {result && outcome && hasPlaces(outcome) && <b>{t("place", { place: result.place })}</b>}
            <span class="tournament-grow">
              <Seat seat={seat} name={name} />
            </span>
            {seat === own && <span class="badge tournament-running">{term("you")}</span>}
            {outcome && outcomeNote(outcome, seat) && (
              <span class="faint small">{outcomeNote(outcome, seat)}</span>
            )}
            {game?.seats[seat]?.present === false && <span class="faint small">{t("awaited")}</span>}
            {game?.seats[seat]?.played_for && <span class="faint small">{t("replaced")}</span>}
            {game?.to_act.includes(seat) && <span class="badge accent">{t("to_move")}</span>}
            {result && <span>{scoreIn(table.title, result.score)}</span>}
          </li>
        ))}
      </ul>
      {remarkText && <p class="faint small">{remarkText}</p>}
      {table.put_off_to && <p class="faint small">{t("put_off", { time: formatTime(table.put_off_to) })}</p>}
      {(withheld || closed) && <p class="faint small">{t(withheld ? "withheld" : "closed")}</p>}
      {table.finished && !table.created && <p class="faint small">{t("void")}</p>}
      <div class="row">
        {mayLook && (
          <a class={`button ${playing ? "primary" : ""}`} href={`/games/${table.game}`}>
            {t(table.finished ? "review" : playing ? "play" : "watch")}
          </a>
        )}
        {organising && table.created && <Button onClick={onManage}>{t("direct")}</Button>}
      </div>
    </article>
  );
}
