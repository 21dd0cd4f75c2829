import { useState } from "preact/hooks";
import { session } from "../../api/client";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { Panel } from "../../ui/Panel";
import { formatNumber } from "../terms";
import type { LiveTournament } from "../types";
import { AddEntrants } from "./AddEntrants";
import { type Action, actionName } from "./actions";
import { ActionDialog } from "./dialogs";

const t = catalogue({
  title: ["You are the organiser", "É o organizador"],
  ready: ["Ready to be seated: {present} of {entrants}.", "Prontos a jogar: {present} de {entrants}."],
  empty: [
    "Invite players with the link, or add them yourself.",
    "Convide jogadores com a ligação, ou inscreva-os.",
  ],
  running: [
    "Rounds pair and score by themselves. For a dispute, step in at its table; for an absence, manage the entrant.",
    "As rondas emparelham-se e pontuam-se sozinhas. Numa disputa, intervenha na mesa; numa falta, faça a gestão do inscrito.",
  ],
  guest: [
    "As a guest, you can direct it only from this browser.",
    "Como convidado, só o pode dirigir neste navegador.",
  ],
  account: ["Open an account", "Criar uma conta"],
  add: ["Add entrants", "Inscrever jogadores"],
});

/** The organiser's commands for the whole tournament. Those for a table or an entrant are shown beside it. */
export function OrganiserPanel({ tournament }: LiveTournament) {
  const [open, setOpen] = useState<Action | "add">();
  const { stage, deadline, present, entrants, rounds_paired } = tournament;
  const close = () => setOpen(undefined);
  const actions: Action[] =
    stage === "registration" ? ["start"] : [stage === "paused" ? "resume_all" : "pause_all"];
  // The deadline is hidden in a pause, but can still be put off.
  if (deadline || (stage === "paused" && tournament.regulations.round_seconds && tournament.open_tables))
    actions.push("put_off");
  actions.push("end_all");
  return (
    <Panel title={t("title")}>
      <p>
        {t(rounds_paired ? "running" : entrants ? "ready" : "empty", {
          present: formatNumber(present),
          entrants: formatNumber(entrants),
        })}
      </p>
      <div class="row">
        {tournament.entry_open && <Button onClick={() => setOpen("add")}>{t("add")}</Button>}
        {actions.map((action) => (
          <Button
            key={action}
            tone={action === "start" || action === "resume_all" ? "primary" : undefined}
            onClick={() => setOpen(action)}
          >
            {actionName(action)}
          </Button>
        ))}
      </div>
      {!session.value?.username && (
        <p class="faint small">
          {t("guest")} <a href="/account">{t("account")}</a>
        </p>
      )}
      {open === "add" && <AddEntrants tournament={tournament} onClose={close} />}
      {open && open !== "add" && <ActionDialog action={open} tournament={tournament} onClose={close} />}
    </Panel>
  );
}
