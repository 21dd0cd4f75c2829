import { useState } from "preact/hooks";
import { api, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { Pending } from "../ui/Notice";
import { BareSelect, numberChoices } from "../ui/Select";
import { Search } from "./Entrants";
import { TableDialog } from "./organiser/dialogs";
import { usePages } from "./paging";
import { TableCard } from "./TableCard";
import { term } from "./terms";
import type { LiveTournament, Table } from "./types";

const t = catalogue({
  round: ["Round", "Ronda"],
  none: ["Nobody of that name plays in this round.", "Ninguém com esse nome joga nesta ronda."],
});

const PAGE_SIZE = 12;

async function tablesOf(
  id: string,
  round: number,
  query: { after?: number; limit?: number; entrant?: string },
) {
  return unwrap(api.GET("/v1/tournaments/{id}/rounds/{round}", { params: { path: { id, round }, query } }));
}

/** The tables of a page of the entrants whose names match. */
async function tablesNamed(id: string, round: number, query: { after: number; limit: number; name: string }) {
  const { entrants, has_more } = await unwrap(
    api.GET("/v1/tournaments/{id}/entrants", { params: { path: { id }, query } }),
  );
  const found = await Promise.all(entrants.map((each) => tablesOf(id, round, { entrant: each.id })));
  const byGame = new Map(found.flatMap(({ tables }) => tables).map((table) => [table.game, table]));
  return { tables: [...byGame.values()], has_more };
}

export function Rounds(live: LiveTournament) {
  const { id, rounds_paired, regulations, entrants } = live.tournament;
  const [picked, pick] = useState<number>();
  const [name, setName] = useState("");
  const [managed, manage] = useState<Table>();
  const round = picked ?? (regulations.format === "league" ? 1 : rounds_paired);
  const rounds = numberChoices(1, rounds_paired, (each) =>
    each > regulations.rounds ? term("final") : term("round", { round: each }),
  );
  const { data, error, pager } = usePages(
    (page) => (name ? tablesNamed(id, round, { ...page, name }) : tablesOf(id, round, page)),
    [id, round, name],
    { size: PAGE_SIZE, revision: live.changed.tables },
  );
  return (
    <div class="stack">
      <div class="row spread">
        {rounds_paired > 1 && (
          <BareSelect label={t("round")} value={round} choices={rounds} onChange={pick} />
        )}
        {entrants > 2 * PAGE_SIZE && <Search onSearch={setName} />}
      </div>
      {!data && <Pending error={error} />}
      {data?.tables.length === 0 && <p class="faint">{t("none")}</p>}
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
