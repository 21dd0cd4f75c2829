import { catalogue } from "../i18n/catalogue";
import { Pending } from "../ui/Notice";
import { Scroller } from "../ui/Panel";
import { TieBreaksExplained } from "./About";
import { groupName } from "./labels";
import { earnsPoints, Marks, marksExplained, ResultPoints } from "./marks";
import { Name } from "./Name";
import { useLiveLoad, usePages } from "./paging";
import { groupBy, readStandings } from "./reading";
import { formatNumber, term } from "./terms";
import type { Line, LiveTournament, Tournament } from "./types";
import { useGroupFilter } from "./useGroupFilter";

const t = catalogue({
  standings: ["Standings", "Classificação"],
  rank: ["Rank", "Pos."],
  name: ["Entrant", "Inscrito"],
  points: ["Points", "Pontos"],
  games: ["Games", "Partidas"],
  results: ["Results", "Resultados"],
  own: ["Your rank is {rank}. Points: {points}.", "Está em {rank}.º lugar. Pontos: {points}."],
  own_in_group: [
    "Your rank in your group is {rank}. Points: {points}.",
    "Está em {rank}.º lugar no seu grupo. Pontos: {points}.",
  ],
  ungrouped: ["In no group", "Sem grupo"],
  csv: ["Download as CSV", "Transferir em CSV"],
});

const PAGE_SIZE = 50;

export function Standings(live: LiveTournament) {
  const { tournament, changed } = live;
  const { id, regulations } = tournament;
  const entrant = tournament.own_entrant?.id;
  const revision = changed.standings;
  const filter = useGroupFilter(live, { preferOwn: tournament.entrants > PAGE_SIZE });
  const { data, error, pager } = usePages(
    (page) => readStandings(id, { ...page, ...filter.scope }),
    [id, filter.scope],
    { size: PAGE_SIZE, revision, total: filter.total },
  );
  const own = useLiveLoad(
    async () => (entrant ? (await readStandings(id, { entrant })).standings[0] : undefined),
    [id, entrant],
    revision,
  ).data;
  const headings = [t("points"), t("games"), ...(data?.tie_breaks.map((each) => term(each)) ?? [])];
  if (regulations.best_results) headings.splice(1, 0, t("results"));
  const explained = marksExplained(tournament, data?.standings ?? []);
  return (
    <div class="stack">
      <div class="row spread">
        <div class="row">
          {filter.controls}
          {own && own.games > 0 && (
            <p>
              {t(own.group ? "own_in_group" : "own", {
                rank: formatNumber(own.rank),
                points: formatNumber(own.points),
              })}
            </p>
          )}
        </div>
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
      {data && filter.ready ? (
        <Scroller label={t("standings")}>
          <table class="tournament-standings">
            <thead>
              <tr>
                <th class="number">{t("rank")}</th>
                <th>{t("name")}</th>
                {headings.map((heading) => (
                  <th key={heading} class="number">
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            {[...groupBy(data.standings, (line) => line.group)].map(([group, lines]) => (
              <tbody key={group}>
                {regulations.format === "groups" && (
                  <tr class="tournament-group-heading">
                    <th scope="rowgroup" colSpan={headings.length + 2}>
                      {group ? groupName(lines[0]) : t("ungrouped")}
                    </th>
                  </tr>
                )}
                {lines.map((line) => (
                  <Row key={line.entrant} line={line} tournament={tournament} />
                ))}
              </tbody>
            ))}
          </table>
        </Scroller>
      ) : (
        <Pending error={error ?? filter.error} />
      )}
      {pager}
      {explained && <p class="faint">{explained}</p>}
      <TieBreaksExplained regulations={regulations} />
    </div>
  );
}

function Row({ line, tournament: { regulations, own_entrant } }: { line: Line; tournament: Tournament }) {
  return (
    <tr class={line.entrant === own_entrant?.id ? "tournament-mine" : undefined}>
      <td class="number">{formatNumber(line.rank)}</td>
      <th scope="row">
        <Name name={line.name} player={line.player} title={regulations.title} />
        <Marks line={line} places />
      </th>
      <td class="number">
        <b>{formatNumber(line.points)}</b>
      </td>
      {regulations.best_results > 0 && (
        <td class="number tournament-results">
          {line.results
            .filter((result) => earnsPoints(result, regulations))
            .map((result, index) => (
              <span key={index}>
                {index > 0 && " · "}
                <ResultPoints result={result} />
              </span>
            ))}
        </td>
      )}
      {[line.games, ...line.tie_breaks].map((value, index) => (
        <td key={index} class="number">
          {formatNumber(value)}
        </td>
      ))}
    </tr>
  );
}
