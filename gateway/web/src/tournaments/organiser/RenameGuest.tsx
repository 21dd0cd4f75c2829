import { useState } from "preact/hooks";
import { api, unwrap } from "../../api/client";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { InputField } from "../../ui/Field";
import { useAction } from "../../ui/hooks";
import { Failure } from "../../ui/Notice";
import type { Entrant } from "../types";
import type { CommandTarget } from "./CommandForm";

export const renameWords = catalogue({
  title: ["Rename", "Mudar o nome"],
  effect: [
    "For a guest whom you added. The name changes in all their games, and their link still works.",
    "Para um convidado que inscreveu. O nome muda em todos os seus jogos, e a ligação continua a funcionar.",
  ],
  name: ["Name", "Nome"],
  confirm: ["Confirm", "Confirmar"],
});

const t = renameWords;

export interface Renaming {
  entrant: Entrant;
  /** A new name is no event of the tournament, so no bulletin tells the page to read again. */
  onRenamed?(): void;
}

export function RenameGuest({ tournament, entrant, onClose, onRenamed }: CommandTarget & Renaming) {
  const [name, setName] = useState(entrant.name);
  const { run, busy, error } = useAction();
  function submit(event: Event) {
    event.preventDefault();
    return run(async () => {
      const params = { path: { id: tournament.id, entrant: entrant.id } };
      await unwrap(api.POST("/v1/tournaments/{id}/entrants/{entrant}/name", { params, body: { name } }));
      onRenamed?.();
      onClose();
    });
  }
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <InputField label={t("name")} hint={t("effect")} required value={name} onValue={setName} />
        <Failure error={error} />
        <Button type="submit" tone="primary" disabled={busy}>
          {t("confirm")}
        </Button>
      </form>
    </Dialog>
  );
}
