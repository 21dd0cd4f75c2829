import { api, unwrap } from "../api/client";
import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { formatList } from "../i18n/formats";
import { Pending } from "../ui/Notice";
import { Scroller } from "../ui/Panel";
import { TieBreaksExplained } from "./About";
import { Name } from "./Name";
import { useLiveLoad, usePages } from "./paging";
import { Trophy } from "./Trophy";
import { formatNumber, term } from "./terms";
import type { LiveTournament } from "./types";

const t = catalogue({
  standings: ["Standings", "Classificação"],
  rank: ["Rank", "Pos."],
  name: ["Entrant", "Inscrito"],
  points: ["Points", "Pontos"],
  games: ["Games", "Partidas"],
  final: ["Place in the final: {place}", "Final: {place}.º"],
  own: ["Your rank is {rank}. Points: {points}.", "Está em {rank}.º lugar. Pontos: {points}."],
  csv: ["Download as CSV", "Transferir em CSV"],
  winner: ["Winner", "Vencedor"],
  winners: ["Joint winners", "Vencedores ex aequo"],
  more: ["{count} more", "mais {count}"],
  finalists: [
    "The final earns no points: its players take the top ranks, in its order.",
    "A final não dá pontos: os finalistas ocupam os primeiros lugares, pela ordem dela.",
  ],
});

const MAX_WINNERS_NAMED = 6;

function read(id: string, query: { after?: number; limit?: number; entrant?: string }) {
  return unwrap(api.GET("/v1/tournaments/{id}/standings", { params: { path: { id }, query } }));
}

export function Winners({ tournament: { id, winners }, changed }: LiveTournament) {
  const limit = Math.min(winners.length, MAX_WINNERS_NAMED);
  const { data } = useLiveLoad(() => read(id, { limit }), [id, limit], changed.standings);
  const names = data?.standings.map((line) => line.name) ?? [];
  if (data && winners.length > limit) names.push(t("more", { count: formatNumber(winners.length - limit) }));
  const title = t(winners.length > 1 ? "winners" : "winner");
  return (
    <section class="panel tournament-winners" aria-label={title}>
      <Trophy />
      <div class="tournament-grow">
        <p class="faint">{title}</p>
        <p class="tournament-champion">{formatList(names)}</p>
      </div>
    </section>
  );
}

export function Standings({ tournament, changed }: LiveTournament) {
  const { id, regulations } = tournament;
  const entrant = tournament.own_entrant?.id;
  const revision = changed.standings;
  const { data, error, pager } = usePages((page) => read(id, page), [id], {
    size: 50,
    revision,
    total: tournament.entrants,
  });
  const own = useLiveLoad(
    async () => (entrant ? (await read(id, { entrant })).standings[0] : undefined),
    [id, entrant],
    revision,
  ).data;
  return (
    <div class="stack">
      <div class="row spread">
        <p>
          {own &&
            own.games > 0 &&
            t("own", { rank: formatNumber(own.rank), points: formatNumber(own.points) })}
        </p>
        <a
          class="button"
          href={`/v1/tournaments/${id}/standings.csv`}
          download="standings.csv"
          target="_blank"
          rel="noopener"
        >
          {t("csv")}
        </a>
      </div>
      {data ? (
        <Scroller label={t("standings")}>
          <table class="tournament-standings">
            <thead>
              <tr>
                <th class="number">{t("rank")}</th>
                <th>{t("name")}</th>
                {[t("points"), t("games"), ...data.tie_breaks.map((each) => term(each))].map((heading) => (
                  <th key={heading} class="number">
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {data.standings.map((line) => (
                <Line
                  key={line.entrant}
                  line={line}
                  own={line.entrant === entrant}
                  title={regulations.title}
                />
              ))}
            </tbody>
          </table>
        </Scroller>
      ) : (
        <Pending error={error} />
      )}
      {pager}
      {regulations.format === "heats" && <p class="faint">{t("finalists")}</p>}
      <TieBreaksExplained regulations={regulations} />
    </div>
  );
}

function Line({ line, own, title }: { title: string; line: Schema<"tournaments.v1.Line">; own: boolean }) {
  return (
    <tr class={own ? "tournament-mine" : undefined}>
      <td class="number">{formatNumber(line.rank)}</td>
      <th scope="row">
        <Name name={line.name} player={line.player} title={title} />{" "}
        {line.final_place && <span class="badge">{t("final", { place: line.final_place })}</span>}{" "}
        {line.withdrawn && <span class="badge">{term("withdrawn")}</span>}
      </th>
      <td class="number">
        <b>{formatNumber(line.points)}</b>
      </td>
      {[line.games, ...line.tie_breaks].map((value, index) => (
        <td key={index} class="number">
          {formatNumber(value)}
        </td>
      ))}
    </tr>
  );
}
