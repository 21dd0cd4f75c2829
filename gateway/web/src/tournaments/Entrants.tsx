import { useState } from "preact/hooks";
import { api, ask } from "../api/client";
import { Button } from "../ui/Button";
import { Pending } from "../ui/Notice";
import { catalogue } from "../words/catalogue";
import { Name } from "./Name";
import { EntrantDialog } from "./organiser/dialogs";
import { usePages } from "./paging";
import { term } from "./terms";
import type { Entrant, Live } from "./types";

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

const FEW = 12;

export function Entrants({ tournament, changed, organising }: Live) {
  const { id, entrants: total } = tournament;
  const [name, setName] = useState("");
  const [managed, manage] = useState<Entrant>();
  const { data, error, pager } = usePages(
    (page) =>
      ask(api.GET("/v1/tournaments/{id}/entrants", { params: { path: { id }, query: { ...page, name } } })),
    [id, name],
    { size: 50, stamp: changed.entrants, total: name ? undefined : total },
  );
  return (
    <div class="stack">
      {total > FEW && <Search onSearch={setName} />}
      {!data && <Pending error={error} />}
      {data?.entrants.length === 0 && <p class="faint">{t(name ? "no_match" : "nobody")}</p>}
      <ul class="cup-lines">
        {data?.entrants.map((entrant) => (
          <li key={entrant.id}>
            <span class="cup-grow">
              <Name name={entrant.name} player={entrant.player} title={tournament.regulations.title} />
            </span>
            <Presence entrant={entrant} asked={tournament.regulations.check_in} />
            {organising && tournament.stage !== "finished" && (
              <Button aria-label={t("manage_one", { name: entrant.name })} onClick={() => manage(entrant)}>
                {t("manage")}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {pager}
      {managed && (
        <EntrantDialog tournament={tournament} entrant={managed} onClose={() => manage(undefined)} />
      )}
    </div>
  );
}

function Presence({ entrant, asked }: { entrant: Entrant; asked: boolean }) {
  if (entrant.withdrawn) return <span class="badge">{term("withdrawn")}</span>;
  if (!entrant.checked_in) return <span class="badge cup-paused">{t("absent")}</span>;
  return asked ? <span class="badge cup-running">{t("present")}</span> : null;
}

/** It searches when asked and not at each key, because a search reads every name of the field. */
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
