// Dialogs that ask which entrant or which table the organiser means.
import { useState } from "preact/hooks";
import { api, unwrap } from "../../api/client";
import { catalogue } from "../../i18n/catalogue";
import { formatList } from "../../i18n/formats";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Pending } from "../../ui/Notice";
import { BareSelect, numberChoices } from "../../ui/Select";
import { Search } from "../Entrants";
import { roundName } from "../labels";
import { usePages } from "../paging";
import { readTables } from "../reading";
import type { Entrant, Table, Tournament } from "../types";
import { fullTableName } from "./names";

const t = catalogue({
  entrant: ["Which entrant?", "Que inscrito?"],
  table: ["Which table?", "Que mesa?"],
  round: ["Round", "Ronda"],
  none: ["No entrant has that name.", "Nenhum inscrito tem esse nome."],
  no_table: ["{name} does not play in this round.", "{name} não joga nesta ronda."],
  find: ["Find an entrant", "Procurar um inscrito"],
});

const ENTRANTS_PER_PAGE = 24;
const TABLES_PER_PAGE = 8;

interface Props<Picked> {
  tournament: Tournament;
  onPick(picked: Picked): void;
  onClose(): void;
}

export function EntrantPicker({ tournament: { id, entrants }, onPick, onClose }: Props<Entrant>) {
  const [name, setName] = useState("");
  const { data, error, pager } = usePages(
    (page) =>
      unwrap(
        api.GET("/v1/tournaments/{id}/entrants", { params: { path: { id }, query: { ...page, name } } }),
      ),
    [id, name],
    { size: ENTRANTS_PER_PAGE },
  );
  return (
    <Dialog title={t("entrant")} onClose={onClose}>
      {entrants > ENTRANTS_PER_PAGE && <Search onSearch={setName} />}
      {!data && <Pending error={error} />}
      {data?.entrants.length === 0 && <p class="faint">{t("none")}</p>}
      <div class="row">
        {data?.entrants.map((entrant) => (
          <Button key={entrant.id} onClick={() => onPick(entrant)}>
            <bdi class="tournament-name">{entrant.name}</bdi>
          </Button>
        ))}
      </div>
      {pager}
    </Dialog>
  );
}

export function TablePicker({ tournament, onPick, onClose }: Props<Table>) {
  const { id, rounds_paired } = tournament;
  const [round, setRound] = useState(rounds_paired);
  const [finding, setFinding] = useState(false);
  const [only, showOnly] = useState<Entrant>();
  const { data, error, pager } = usePages(
    (page) => readTables(id, round, { ...page, entrant: only?.id }),
    [id, round, only?.id],
    { size: TABLES_PER_PAGE },
  );
  const rounds = numberChoices(1, rounds_paired, (each) => roundName(tournament, each));
  function found(entrant?: Entrant) {
    showOnly(entrant);
    setFinding(false);
  }
  if (finding) return <EntrantPicker tournament={tournament} onPick={found} onClose={() => found()} />;
  return (
    <Dialog title={t("table")} onClose={onClose}>
      {rounds_paired > 1 && (
        <BareSelect label={t("round")} value={round} choices={rounds} onChange={setRound} />
      )}
      {(pager || only) && <Button onClick={() => setFinding(true)}>{t("find")}</Button>}
      {!data && <Pending error={error} />}
      {only && data?.tables.length === 0 && <p class="faint">{t("no_table", { name: only.name })}</p>}
      {data?.tables.map((table) => (
        <Button
          key={table.game}
          class="tournament-action"
          disabled={!table.created}
          onClick={() => onPick(table)}
        >
          {fullTableName(tournament, table)} <small class="faint">{formatList(table.names)}</small>
        </Button>
      ))}
      {pager}
    </Dialog>
  );
}
