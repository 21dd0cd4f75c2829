import { catalogue } from "../i18n/catalogue";
import { Pending } from "../ui/Notice";
import { Scroller } from "../ui/Panel";
import { CrossTable, crossTableExplained, roundColumns, tableColumns } from "./CrossTable";
import { usePages } from "./paging";
import { groupToPrint, PrintCrossTableLink } from "./print/links";
import { allTables, readStandings, upTo } from "./reading";
import type { LiveTournament } from "./types";
import { useGroupFilter } from "./useGroupFilter";

const t = catalogue({ cross: ["Cross-table", "Quadro de resultados"] });

const PAGE_SIZE = 50;

/** The cross-table on the tournament's page: a group or a page of the standings at a time. */
export function CrossTables(live: LiveTournament) {
  const { tournament, changed } = live;
  const { id, rounds_paired } = tournament;
  const filter = useGroupFilter(live, { single: true, preferOwn: true });
  const { group } = filter.scope;
  const { data, error, pager } = usePages(
    async (page) => {
      const [lines, ofGroup] = await Promise.all([
        readStandings(id, { ...page, group }),
        group ? allTables(id, upTo(rounds_paired), { group }) : undefined,
      ]);
      return { ...lines, tables: ofGroup?.tables };
    },
    [id, group],
    { size: PAGE_SIZE, revision: `${changed.standings} ${changed.tables}`, total: filter.total },
  );
  return (
    <div class="stack">
      <div class="row spread">
        <div class="row">{filter.controls}</div>
        <PrintCrossTableLink id={id} group={groupToPrint(tournament.entrants, group)} />
      </div>
      {data && filter.ready ? (
        <>
          <Scroller label={t("cross")}>
            <CrossTable
              tournament={tournament}
              lines={data.standings}
              columns={data.tables ? tableColumns(data.tables) : roundColumns(tournament, data.standings)}
            />
          </Scroller>
          {pager}
          <p class="faint">{crossTableExplained(tournament, data.standings)}</p>
        </>
      ) : (
        <Pending error={error ?? filter.error} />
      )}
    </div>
  );
}
