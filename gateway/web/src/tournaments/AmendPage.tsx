import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, idempotencyKey, session, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { Button } from "../ui/Button";
import { InputField } from "../ui/Field";
import { useAction, useLoad } from "../ui/hooks";
import { Failure, Notice, PendingPage } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { useTitle } from "../ui/title";
import { amendable } from "./AmendLink";
import { changed, type Draft, draftOf, regulationsOf } from "./new/draft";
import { NameField, RegulationsFields } from "./new/RegulationsFields";
import type { Tournament } from "./types";

const t = catalogue({
  title: ["Edit the regulations", "Editar o regulamento"],
  intro: [
    "Everybody stays entered. If you turn on check-in or rating, players must check in again.",
    "As inscrições mantêm-se. Se ativar a confirmação de presença ou a pontuação para o ranking, os jogadores têm de voltar a confirmar.",
  ],
  stranger: [
    "Only the organiser can change the regulations.",
    "Só o organizador pode alterar o regulamento.",
  ],
  started: [
    "The regulations cannot be changed after the start.",
    "O regulamento não pode ser alterado depois do início.",
  ],
  back: ["Back to the tournament", "Voltar ao torneio"],
  reason: ["Reason", "Motivo"],
  trail: [
    "Optional. Every entrant can read it in the audit trail.",
    "Opcional. Todos os inscritos o podem ler no registo.",
  ],
  save: ["Save the regulations", "Guardar o regulamento"],
});

export default function AmendPage({ id }: { id: string }) {
  useTitle(t("title"));
  const { data: tournament, ...loading } = useLoad(
    () => unwrap(api.GET("/v1/tournaments/{id}", { params: { path: { id } } })),
    [id],
  );
  if (!tournament) return <PendingPage error={loading.error} onRetry={loading.reload} />;
  const obstacle =
    tournament.organiser !== session.value?.id ? "stranger" : !amendable(tournament) && "started";
  return (
    <div class="page tournament-form">
      <a class="small tournament-back" href={`/tournaments/${id}`}>
        {t("back")}
      </a>
      <h1>{t("title")}</h1>
      {obstacle ? <Notice>{t(obstacle)}</Notice> : <AmendForm key={id} tournament={tournament} />}
    </div>
  );
}

function AmendForm({ tournament: { id, regulations } }: { tournament: Tournament }) {
  const { route } = useLocation();
  const [draft, setDraft] = useState(() => draftOf(regulations));
  const [reason, setReason] = useState("");
  const { run, busy, error } = useAction();
  const fields = { draft, onChange: (change: Partial<Draft>) => setDraft((old) => changed(old, change)) };

  function save(event: Event) {
    event.preventDefault();
    run(async () => {
      const params = { path: { id }, header: idempotencyKey() };
      const body = { amend: { regulations: regulationsOf(draft) }, reason: reason.trim() };
      await unwrap(api.POST("/v1/tournaments/{id}/commands", { params, body }));
      route(`/tournaments/${id}`);
    });
  }

  return (
    <form class="stack" onSubmit={save}>
      <p class="faint">{t("intro")}</p>
      <Panel>
        <NameField {...fields} />
      </Panel>
      <RegulationsFields {...fields} />
      <InputField label={t("reason")} hint={t("trail")} maxLength={500} value={reason} onValue={setReason} />
      <Failure error={error} />
      <Button type="submit" tone="primary" disabled={busy}>
        {t("save")}
      </Button>
    </form>
  );
}
