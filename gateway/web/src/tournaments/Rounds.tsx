import { useState } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { Pending } from "../ui/Notice";
import { BareSelect, numberChoices } from "../ui/Select";
import { Search } from "./Entrants";
import { roundName } from "./labels";
import { TableDialog } from "./organiser/dialogs";
import { usePages } from "./paging";
import { groupToPrint, PrintLink } from "./print/links";
import { allTables, pageOf, readTables, tablesNamed, upTo } from "./reading";
import { TableCard } from "./TableCard";
import type { LiveTournament, Table } from "./types";
import { useGroupFilter } from "./useGroupFilter";

const t = catalogue({
  round: ["Round", "Ronda"],
  none: ["Nobody of that name plays in this round.", "Ninguém com esse nome joga nesta ronda."],
  none_in_groups: ["Nobody of that name has a table.", "Ninguém com esse nome tem mesa."],
});

const PAGE_SIZE = 12;

/** The tables of one round, or in groups those of one group in all its rounds. */
export function Rounds(live: LiveTournament) {
  const { id, rounds_paired, regulations, entrants } = live.tournament;
  const grouped = regulations.format === "groups";
  const [picked, pick] = useState<number>();
  const [name, setName] = useState("");
  const [managed, manage] = useState<Table>();
  const filter = useGroupFilter(live, { single: true, preferOwn: true });
  const { group } = filter.scope;
  const round = picked ?? (regulations.format === "league" ? 1 : rounds_paired);
  const rounds = grouped ? upTo(rounds_paired) : [round];

  async function read(page: { after: number; limit: number }) {
    if (name) return tablesNamed(id, rounds, { ...page, name });
    if (!grouped) return readTables(id, round, page);
    const { items, has_more } = pageOf(group ? (await allTables(id, rounds, { group })).tables : [], page);
    return { tables: items, has_more };
  }
  // A search pages by entrant, and in groups each entrant brings a table for every round.
  const size = name ? Math.ceil(PAGE_SIZE / rounds.length) : PAGE_SIZE;
  const { data, error, pager } = usePages(read, [id, round, group, name], {
    size,
    revision: live.changed.tables,
  });
  return (
    <div class="stack">
      <div class="row spread">
        <div class="row">
          {!name && filter.controls}
          {!grouped && rounds_paired > 1 && (
            <BareSelect
              label={t("round")}
              value={round}
              choices={numberChoices(1, rounds_paired, (each) => roundName(live.tournament, each))}
              onChange={pick}
            />
          )}
          {entrants > 2 * PAGE_SIZE && <Search onSearch={setName} />}
        </div>
        <PrintLink id={id} round={grouped ? undefined : round} group={groupToPrint(entrants, group)} />
      </div>
      {!(data && filter.ready) && <Pending error={error ?? filter.error} />}
      {name && data?.tables.length === 0 && <p class="faint">{t(grouped ? "none_in_groups" : "none")}</p>}
      <div class="grid tournament-cards">
        {data?.tables.map((table) => (
          <TableCard key={table.game} live={live} table={table} onManage={() => manage(table)} />
        ))}
      </div>
      {pager}
      {managed && (
        <TableDialog tournament={live.tournament} table={managed} onClose={() => manage(undefined)} />
      )}
    </div>
  );
}
