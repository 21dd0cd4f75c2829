// The parts of the printable page. Each has its heading in a table's head, which a browser repeats on every page.
import type { ComponentChildren } from "preact";
import { catalogue } from "../../i18n/catalogue";
import { formatTime, locale } from "../../i18n/formats";
import { shortTitleName } from "../../titles";
import { CrossTable, crossTableExplained, roundColumns, tableColumns } from "../CrossTable";
import { dotted, groupName, roundName, tableName } from "../labels";
import { groupBy, tableKey, upTo } from "../reading";
import type { Line, Table, Tournament } from "../types";
import type { Part } from "./links";

const t = catalogue({
  tables: ["Pairings by table", "Emparelhamentos por mesa"],
  names: ["Find your table", "Encontre a sua mesa"],
  cross: ["Cross-table", "Quadro de resultados"],
  draft: ["Draft: these pairings may still change", "Rascunho: estes emparelhamentos ainda podem mudar"],
  time: ["As of {time}", "Em {time}"],
  round: ["Round", "Ronda"],
  table: ["Table", "Mesa"],
  title: ["Title", "Jogo"],
  seat: ["Seat", "Lugar"],
  seat_number: ["Seat {number}", "Lugar {number}"],
  name: ["Entrant", "Inscrito"],
  group: ["Group", "Grupo"],
  part: ["part {number} of {count}", "parte {number} de {count}"],
});

/** As many games as fit beside the names on A4 and Letter, upright. */
const GAMES_ACROSS = 9;

export const partName = (part: Part) => t(part);

interface Sheet {
  tournament: Tournament;
  /** Undefined in groups, whose rounds are printed together. */
  round?: number;
  tables: readonly Table[];
  draft: boolean;
  /** When it was read, in RFC 3339. */
  time: string;
}

function Heading({ sheet, words, draft }: { sheet: Sheet; words: string; draft?: boolean }) {
  return (
    <div class="print-heading">
      <p class="small">
        <bdi>{sheet.tournament.regulations.name}</bdi> · {t("time", { time: formatTime(sheet.time) })}
      </p>
      <h2>{words}</h2>
      {draft && <p class="print-draft">{t("draft")}</p>}
    </div>
  );
}

function Paper({ part, children }: { part: Part; children: ComponentChildren }) {
  return (
    <section class={`print-sheet print-${part}`} aria-label={t(part)} tabIndex={0}>
      {children}
    </section>
  );
}

function PairingsHead(props: { sheet: Sheet; part: Part; group?: string; columns: (string | false)[] }) {
  const { sheet, part, group } = props;
  const columns = props.columns.filter(Boolean);
  const words = dotted(t(part), sheet.round && roundName(sheet.tournament, sheet.round), group);
  return (
    <thead>
      <tr>
        <td colSpan={columns.length}>
          <Heading sheet={sheet} words={words} draft={sheet.draft} />
        </td>
      </tr>
      <tr>
        {columns.map((column) => (
          <th key={column}>{column}</th>
        ))}
      </tr>
    </thead>
  );
}

const byGroup = (tables: readonly Table[]) =>
  [...groupBy(tables, (table) => table.group)].sort(([one], [other]) => one - other);

export function TableSheets(sheet: Sheet) {
  return (
    <Paper part="tables">
      {byGroup(sheet.tables).map(([group, tables]) => {
        const seats = upTo(Math.max(...tables.map((table) => table.names.length)));
        return (
          <table key={group} class={group ? "print-group" : undefined}>
            <PairingsHead
              sheet={sheet}
              part="tables"
              group={group ? groupName(tables[0]) : undefined}
              columns={[
                group > 0 && t("round"),
                t("table"),
                t("title"),
                ...seats.map((number) => t("seat_number", { number })),
              ]}
            />
            <tbody>
              {tables.map((table) => (
                <tr key={tableKey(table)}>
                  {group > 0 && <td class="print-number">{table.round}</td>}
                  <th scope="row" class="print-number">
                    {table.number}
                  </th>
                  <td>{shortTitleName(table.title)}</td>
                  {seats.map((number) => (
                    <td key={number} style={{ width: `${80 / seats.length}%` }}>
                      <bdi class="tournament-name">{table.names[number - 1]}</bdi>
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        );
      })}
    </Paper>
  );
}

/** Every entrant's seats, in the order of the names in the reader's language. */
export function seatsByName(tables: readonly Table[]) {
  const seats = tables.flatMap((table) =>
    table.entrants.map((entrant, seat) => ({ entrant, name: table.names[seat] ?? "", table, seat })),
  );
  const { compare } = new Intl.Collator(locale(), { numeric: true });
  return [...groupBy(seats, (seat) => seat.entrant).values()].sort(([one], [other]) =>
    compare(one.name, other.name),
  );
}

export function NameSheet(sheet: Sheet) {
  const grouped = !sheet.round;
  const columns = grouped ? [t("group"), t("table")] : [t("table"), t("seat"), t("title")];
  return (
    <Paper part="names">
      <table>
        <PairingsHead sheet={sheet} part="names" columns={[t("name"), ...columns]} />
        <tbody>
          {seatsByName(sheet.tables).map((seats) => {
            const [{ entrant, name, table, seat }] = seats;
            return (
              <tr key={entrant}>
                <th scope="row">
                  <bdi class="tournament-name">{name}</bdi>
                </th>
                {grouped ? (
                  <>
                    <td class="tournament-name">{groupName(table)}</td>
                    <td>
                      <ul class="print-seats">
                        {seats.map(({ table }) => (
                          <li key={tableKey(table)}>{tableName(table)}</li>
                        ))}
                      </ul>
                    </td>
                  </>
                ) : (
                  <>
                    <td class="print-number">
                      <b>{table.number}</b>
                    </td>
                    <td class="print-number">{seat + 1}</td>
                    <td>{shortTitleName(table.title)}</td>
                  </>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
    </Paper>
  );
}

/** A cross-table for each group, or one for the field. One that is too wide is printed in parts. */
export function CrossTableSheets({ lines, ...sheet }: Sheet & { lines: readonly Line[] }) {
  const { tournament } = sheet;
  const seated = tournament.regulations.format === "groups" ? lines.filter((line) => line.group) : lines;
  const tablesOf = groupBy(sheet.tables, (table) => table.group);
  return (
    <Paper part="cross">
      {[...groupBy(seated, (line) => line.group)].flatMap(([group, members]) => {
        const columns = group ? tableColumns(tablesOf.get(group) ?? []) : roundColumns(tournament, members);
        const count = Math.ceil(columns.length / GAMES_ACROSS);
        const across = Math.ceil(columns.length / count);
        return upTo(count).map((number) => (
          <div key={`${group} ${number}`} class={group ? "print-group" : "print-part"}>
            <CrossTable
              tournament={tournament}
              lines={members}
              columns={columns.slice((number - 1) * across, number * across)}
              heading={
                <Heading
                  sheet={sheet}
                  words={dotted(
                    t("cross"),
                    group && groupName(members[0]),
                    count > 1 && t("part", { number, count }),
                  )}
                />
              }
            />
          </div>
        ));
      })}
      <p class="small print-legend">{crossTableExplained(tournament, lines)}</p>
    </Paper>
  );
}
