// Entrants against their games: a column for each round, or in a group for each of its tables.
import type { ComponentChildren } from "preact";
import { catalogue } from "../i18n/catalogue";
import { shortTitleName } from "../titles";
import { roundName } from "./labels";
import { earnsPoints, Marks, marksExplained, ResultPoints } from "./marks";
import { tableKey, upTo } from "./reading";
import { scoreIn } from "./TableCard";
import { formatNumber, term } from "./terms";
import type { Line, Table, TableResult, Tournament } from "./types";

const t = catalogue({
  rank: ["Rank", "Pos."],
  name: ["Entrant", "Inscrito"],
  points: ["Points", "Pontos"],
  place: ["#{place}", "{place}.º"],
  at: ["T{table}", "M{table}"],
  open: ["playing", "a jogar"],
  forfeited: ["forfeit", "falta"],
  by_round: [
    "Each game shows its points, then the place (#), the table (T) and the score.",
    "Cada partida mostra os pontos, e depois a posição, a mesa (M) e a pontuação.",
  ],
  by_table: [
    "Each game shows its points, then the place (#) and the score.",
    "Cada partida mostra os pontos, e depois a posição e a pontuação.",
  ],
});

export interface Column {
  round: number;
  /** Present if the column is a single table. */
  table?: Table;
  /** Empty if it is not known, or the round has several. */
  title: string;
}

export function roundColumns({ rounds_paired }: Tournament, lines: readonly Line[]): Column[] {
  const results = lines.flatMap((line) => line.results);
  return upTo(rounds_paired).map((round) => {
    const [title = "", other] = new Set(
      results.filter((each) => each.round === round).map((each) => each.title),
    );
    return { round, title: other ? "" : title };
  });
}

export function tableColumns(tables: readonly Table[]): Column[] {
  return tables.map((table) => ({ round: table.round, table, title: table.title }));
}

export function crossTableExplained(tournament: Tournament, lines: readonly Line[]): string {
  const cells = t(tournament.regulations.format === "groups" ? "by_table" : "by_round");
  return `${cells} ${marksExplained(tournament, lines)}`.trim();
}

interface Props {
  tournament: Tournament;
  lines: readonly Line[];
  columns: readonly Column[];
  /** Makes it a table for paper, which has no links and repeats this on every page. */
  heading?: ComponentChildren;
}

export function CrossTable({ tournament, lines, columns, heading }: Props) {
  const own = heading ? undefined : tournament.own_entrant?.id;
  return (
    <table class="tournament-standings tournament-cross">
      <thead>
        {heading && (
          <tr>
            <td colSpan={columns.length + 3}>{heading}</td>
          </tr>
        )}
        <tr>
          <th class="number">{t("rank")}</th>
          <th>{t("name")}</th>
          <th class="number">{t("points")}</th>
          {columns.map(({ round, table, title }) => (
            <th key={table ? tableKey(table) : round} class="tournament-game">
              {roundName(tournament, round)}
              {table && <small>{term("table", { number: table.number })}</small>}
              {title && <small>{shortTitleName(title)}</small>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map((line) => (
          <tr key={line.entrant} class={line.entrant === own ? "tournament-mine" : undefined}>
            <td class="number">{formatNumber(line.rank)}</td>
            <th scope="row">
              <bdi class="tournament-name">{line.name}</bdi>
              <Marks line={line} />
            </th>
            <td class="number">
              <b>{formatNumber(line.points)}</b>
            </td>
            {columns.map((column, index) => (
              <td key={index} class="tournament-game">
                <Cell tournament={tournament} line={line} column={column} linked={!heading} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Cell(props: { tournament: Tournament; line: Line; column: Column; linked: boolean }) {
  const { round, table } = props.column;
  const result = props.line.results.find(
    (each) => each.round === round && (!table || each.table === table.number),
  );
  if (!result) {
    const playing = table && !table.finished && table.entrants.includes(props.line.entrant);
    return playing ? <small class="faint">{t("open")}</small> : null;
  }
  const words = <Result result={result} tournament={props.tournament} column={props.column} />;
  return props.linked ? <a href={`/games/${result.game}`}>{words}</a> : words;
}

function Result({
  result,
  tournament,
  column,
}: {
  result: TableResult;
  tournament: Tournament;
  column: Column;
}) {
  const place = t("place", { place: result.place });
  const score = result.forfeited ? t("forfeited") : scoreIn(result.title, result.score);
  const scored = earnsPoints(result, tournament.regulations);
  const details = [
    scored && place,
    !column.table && t("at", { table: result.table }),
    score,
    !column.title && shortTitleName(result.title),
  ];
  return (
    <>
      <b>{scored ? <ResultPoints result={result} /> : place}</b>
      <small class="tournament-details">
        {details.filter(Boolean).map((detail, index) => (
          <span key={index}> {detail}</span>
        ))}
      </small>
    </>
  );
}
