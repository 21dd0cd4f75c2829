import { useState } from "preact/hooks";
import { api, idempotencyKey, unwrap } from "../../api/client";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { useAction } from "../../ui/hooks";
import { Failure } from "../../ui/Notice";
import { Copyable, linkTo } from "../links";
import type { Entrant } from "../types";
import type { CommandTarget } from "./CommandForm";

export const newLinkWords = catalogue({
  title: ["New personal link", "Nova ligação pessoal"],
  effect: [
    "For a guest whom you added. Their old link stops working, and they are signed out everywhere.",
    "Para um convidado que inscreveu. A ligação antiga deixa de funcionar, e as suas sessões terminam.",
  ],
  issue: ["Issue the link", "Criar a ligação"],
  link: ["Personal link", "Ligação pessoal"],
  send: ["Send it to {name} alone: they play with it.", "Envie-a só a {name}: é com ela que joga."],
});

const t = newLinkWords;

export function NewLink({ tournament, entrant, onClose }: CommandTarget & { entrant: Entrant }) {
  const [token, setToken] = useState("");
  // A second try after a lost response gets the same link.
  const [header] = useState(idempotencyKey);
  const { run, busy, error } = useAction();
  const issue = () =>
    run(async () => {
      const params = { path: { id: tournament.id, entrant: entrant.id }, header };
      setToken((await unwrap(api.POST("/v1/tournaments/{id}/entrants/{entrant}/token", { params }))).token);
    });
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <b>{entrant.name}</b>
      {token ? (
        <Copyable
          label={t("link")}
          hint={t("send", { name: entrant.name })}
          text={linkTo(tournament, token)}
          rows={4}
        />
      ) : (
        <>
          <p>{t("effect")}</p>
          <Failure error={error} />
          <Button tone="danger" disabled={busy} onClick={issue}>
            {t("issue")}
          </Button>
        </>
      )}
    </Dialog>
  );
}
