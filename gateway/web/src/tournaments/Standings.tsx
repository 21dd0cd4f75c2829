import { api, ask } from "../api/client";
import type { Schema } from "../api/types";
import { Pending } from "../ui/Notice";
import { Scroller } from "../ui/Panel";
import { catalogue } from "../words/catalogue";
import { list } from "../words/formats";
import { TieBreaksExplained } from "./About";
import { Name } from "./Name";
import { useFresh, usePages } from "./paging";
import { Trophy } from "./Trophy";
import { figure, term } from "./terms";
import type { Live } from "./types";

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

const MOST_WINNERS_NAMED = 6;

function read(id: string, query: { after?: number; limit?: number; entrant?: string }) {
  return ask(api.GET("/v1/tournaments/{id}/standings", { params: { path: { id }, query } }));
}

export function Winners({ tournament: { id, winners }, changed }: Live) {
  const limit = Math.min(winners.length, MOST_WINNERS_NAMED);
  const { data } = useFresh(() => read(id, { limit }), [id, limit], changed.standings);
  const names = data?.standings.map((line) => line.name) ?? [];
  if (data && winners.length > limit) names.push(t("more", { count: figure(winners.length - limit) }));
  const title = t(winners.length > 1 ? "winners" : "winner");
  return (
    <section class="panel cup-winners" aria-label={title}>
      <Trophy />
      <div class="cup-grow">
        <p class="faint">{title}</p>
        <p class="cup-champion">{list(names)}</p>
      </div>
    </section>
  );
}

export function Standings({ tournament, changed }: Live) {
  const { id, regulations } = tournament;
  const entrant = tournament.own_entrant?.id;
  const stamp = changed.standings;
  const { data, error, pager } = usePages((page) => read(id, page), [id], {
    size: 50,
    stamp,
    total: tournament.entrants,
  });
  const own = useFresh(
    async () => (entrant ? (await read(id, { entrant })).standings[0] : undefined),
    [id, entrant],
    stamp,
  ).data;
  return (
    <div class="stack">
      <div class="row spread">
        <p>{own && own.games > 0 && t("own", { rank: figure(own.rank), points: figure(own.points) })}</p>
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
          <table class="cup-standings">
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
    <tr class={own ? "cup-mine" : undefined}>
      <td class="number">{figure(line.rank)}</td>
      <th scope="row">
        <Name name={line.name} player={line.player} title={title} />{" "}
        {line.final_place && <span class="badge">{t("final", { place: line.final_place })}</span>}{" "}
        {line.withdrawn && <span class="badge">{term("withdrawn")}</span>}
      </th>
      <td class="number">
        <b>{figure(line.points)}</b>
      </td>
      {[line.games, ...line.tie_breaks].map((value, index) => (
        <td key={index} class="number">
          {figure(value)}
        </td>
      ))}
    </tr>
  );
}
