import { useState } from "preact/hooks";
import { api, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { Button } from "../ui/Button";
import { Pending } from "../ui/Notice";
import { Name } from "./Name";
import { actionName } from "./organiser/actions";
import { ActionDialog, EntrantDialog } from "./organiser/dialogs";
import { usePages } from "./paging";
import { term } from "./terms";
import type { Entrant, LiveTournament } from "./types";

const t = catalogue({
  name: ["Find an entrant", "Procurar um inscrito"],
  search: ["Search", "Procurar"],
  nobody: ["Nobody has entered yet.", "Ainda ninguém se inscreveu."],
  no_match: ["No entrant has that name.", "Nenhum inscrito tem esse nome."],
  present: ["Checked in", "Presença confirmada"],
  absent: ["Not checked in", "Presença por confirmar"],
  manage: ["Manage", "Gerir"],
  manage_one: ["Manage {name}", "Gerir {name}"],
});

const MAX_WITHOUT_SEARCH = 12;

export function Entrants({ tournament, changed, organising }: LiveTournament) {
  const { id, entrants: total } = tournament;
  const [name, setName] = useState("");
  const [renamings, setRenamings] = useState(0);
  const [managed, manage] = useState<Entrant>();
  const [dividing, setDividing] = useState(false);
  const inGroups = tournament.regulations.format === "groups";
  const mayDivide =
    organising && inGroups && total > 0 && !tournament.rounds_paired && tournament.stage !== "finished";
  const divided = inGroups && tournament.divisions.some(Boolean);
  const { data, error, pager } = usePages(
    (page) =>
      unwrap(
        api.GET("/v1/tournaments/{id}/entrants", { params: { path: { id }, query: { ...page, name } } }),
      ),
    [id, name],
    { size: 50, revision: `${changed.entrants} ${renamings}`, total: name ? undefined : total },
  );
  return (
    <div class="stack">
      {(total > MAX_WITHOUT_SEARCH || mayDivide) && (
        <div class="row spread">
          {total > MAX_WITHOUT_SEARCH && <Search onSearch={setName} />}
          {mayDivide && <Button onClick={() => setDividing(true)}>{actionName("divide_by_rating")}</Button>}
        </div>
      )}
      {!data && <Pending error={error} />}
      {data?.entrants.length === 0 && <p class="faint">{t(name ? "no_match" : "nobody")}</p>}
      <ul class="tournament-lines">
        {data?.entrants.map((entrant) => (
          <li key={entrant.id}>
            <span class="tournament-grow">
              <Name name={entrant.name} player={entrant.player} title={tournament.regulations.title} />
              {divided && (
                <bdi class="faint small tournament-division">{entrant.division || term("no_division")}</bdi>
              )}
            </span>
            <Presence entrant={entrant} asked={tournament.regulations.check_in} />
            {organising && (
              <Button aria-label={t("manage_one", { name: entrant.name })} onClick={() => manage(entrant)}>
                {t("manage")}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {pager}
      {dividing && (
        <ActionDialog action="divide_by_rating" tournament={tournament} onClose={() => setDividing(false)} />
      )}
      {managed && (
        <EntrantDialog
          tournament={tournament}
          entrant={managed}
          onRenamed={() => setRenamings(renamings + 1)}
          onClose={() => manage(undefined)}
        />
      )}
    </div>
  );
}

function Presence({ entrant, asked }: { entrant: Entrant; asked: boolean }) {
  if (entrant.withdrawn) return <span class="badge">{term("withdrawn")}</span>;
  if (!entrant.checked_in) return <span class="badge tournament-paused">{t("absent")}</span>;
  return asked ? <span class="badge tournament-running">{t("present")}</span> : null;
}

/** Searches on submit and not on each key, because a search reads every entrant's name. */
export function Search({ onSearch }: { onSearch(name: string): void }) {
  const [text, setText] = useState("");
  function submit(event: Event) {
    event.preventDefault();
    onSearch(text.trim());
  }
  function type(value: string) {
    setText(value);
    if (!value) onSearch("");
  }
  return (
    <form class="row" onSubmit={submit}>
      <input
        type="search"
        aria-label={t("name")}
        placeholder={t("name")}
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
      />
      <Button type="submit">{t("search")}</Button>
    </form>
  );
}
