import { useState } from "preact/hooks";
import { session } from "../../api/client";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { Panel } from "../../ui/Panel";
import { AmendLink } from "../AmendLink";
import { formatNumber } from "../terms";
import type { LiveTournament, Tournament } from "../types";
import { AddEntrants } from "./AddEntrants";
import { type Action, actionName, isAction, pastHeats } from "./actions";
import { CorrectAnyResult, DisputePause, PenaliseAnybody } from "./Disputes";
import { ActionDialog } from "./dialogs";
import { DraftReview } from "./draft/DraftReview";
import { NewLinks, newLinksWords } from "./NewLinks";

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
  running_review: [
    "Tables in play: {open}. After the last result you see any further pairings before they start.",
    "Mesas em jogo: {open}. Depois do último resultado, vê os emparelhamentos seguintes antes de começarem.",
  ],
  knockout: [
    "If a player drops out, step in at the table and call a reserve.",
    "Se um jogador desistir, intervenha na mesa e chame um suplente.",
  ],
  running_at_once: [
    "All tables are open, and score by themselves. For a dispute, step in at its table; for an absence or a penalty, manage the entrant.",
    "As mesas estão todas abertas, e pontuam-se sozinhas. Numa disputa, intervenha na mesa; numa falta ou penalização, faça a gestão do inscrito.",
  ],
  draft: [
    "Nobody plays until you start the pairings below.",
    "Ninguém joga até iniciar o emparelhamento abaixo.",
  ],
  held_draft: [
    "The tournament is paused. Resume it, and then start the pairings below.",
    "O torneio está em pausa. Retome-o, e depois inicie o emparelhamento abaixo.",
  ],
  correct: ["Correct a result", "Corrigir um resultado"],
  guest: [
    "As a guest, you can direct it only from this browser.",
    "Como convidado, só o pode dirigir neste navegador.",
  ],
  account: ["Open an account", "Criar uma conta"],
  add: ["Add entrants", "Inscrever jogadores"],
});

const PRIMARY: Action[] = ["start", "resume_all", "end_disputes"];

function situation(tournament: Tournament) {
  const { draft, stage, rounds_paired, entrants, regulations } = tournament;
  if (draft) return stage === "paused" ? "held_draft" : "draft";
  if (!rounds_paired) return entrants ? "ready" : "empty";
  if (regulations.format === "league" || regulations.format === "groups") return "running_at_once";
  if (pastHeats(tournament)) return "knockout";
  return regulations.review_pairings ? "running_review" : "running";
}

/** The organiser's commands for the whole tournament. Those for a table or an entrant are shown beside it. */
export function OrganiserPanel(live: LiveTournament) {
  const { tournament } = live;
  const [open, setOpen] = useState<Action | "add" | "links" | "correct" | "penalty">();
  const { stage, deadline, present, entrants, rounds_paired, open_tables, draft } = tournament;
  const disputes = !!tournament.disputes_until;
  const close = () => setOpen(undefined);
  const actions: Action[] =
    stage === "registration" ? ["start"] : [stage === "paused" ? "resume_all" : "pause_all"];
  if (disputes && stage !== "paused") actions.unshift("end_disputes");
  // The deadline is hidden in a pause, but can still be put off.
  if (
    deadline ||
    disputes ||
    (stage === "paused" && tournament.regulations.round_seconds && tournament.open_tables)
  )
    actions.push("put_off");
  actions.push("end_all");
  return (
    <>
      <Panel title={t("title")}>
        {disputes ? (
          <DisputePause tournament={tournament} />
        ) : (
          <p>
            {t(situation(tournament), {
              open: formatNumber(open_tables),
              present: formatNumber(present),
              entrants: formatNumber(entrants),
            })}
          </p>
        )}
        <div class="row">
          {tournament.entry_open && <Button onClick={() => setOpen("add")}>{t("add")}</Button>}
          {entrants > 0 && <Button onClick={() => setOpen("links")}>{newLinksWords("title")}</Button>}
          <AmendLink tournament={tournament} />
          {rounds_paired > 0 && !open_tables && (
            <>
              <Button onClick={() => setOpen("correct")}>{t("correct")}</Button>
              <Button onClick={() => setOpen("penalty")}>{actionName("penalise")}</Button>
            </>
          )}
          {actions.map((action) => (
            <Button
              key={action}
              tone={PRIMARY.includes(action) ? "primary" : undefined}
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
        {open === "links" && <NewLinks tournament={tournament} onClose={close} />}
        {open === "correct" && <CorrectAnyResult tournament={tournament} onClose={close} />}
        {open === "penalty" && <PenaliseAnybody tournament={tournament} onClose={close} />}
        {isAction(open) && <ActionDialog action={open} tournament={tournament} onClose={close} />}
      </Panel>
      {draft && <DraftReview key={rounds_paired} live={live} draft={draft} />}
    </>
  );
}
