import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, idempotencyKey, Refusal, unwrap } from "../../api/client";
import type { Game } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { InputField } from "../../ui/Field";
import { useAction } from "../../ui/hooks";
import { Failure, Notice } from "../../ui/Notice";
import type { Command, Entrant, Table, Tournament } from "../types";

const t = catalogue({
  reason: ["Reason", "Motivo"],
  trail: [
    "Optional. Every entrant can read it in the audit trail.",
    "Opcional. Todos os inscritos o podem ler no registo.",
  ],
  needed: ["Every entrant can read it in the audit trail.", "Todos os inscritos o podem ler no registo."],
  confirm: ["Confirm", "Confirmar"],
});

/** What a command applies to: a table, an entrant, or with neither the whole tournament. */
export interface CommandTarget {
  tournament: Tournament;
  table?: Table;
  game?: Game;
  entrant?: Entrant;
  /** For a command on the draft: the version that the organiser saw, and a round of it with its title. */
  draft?: { version: number; round?: number; title?: string };
  onClose(): void;
}

interface Props {
  target: CommandTarget;
  /** Absent while the form is not complete. */
  command?: Command;
  irreversible?: boolean;
  needsReason?: boolean;
  /** The form's own sentence for a refusal, if it has one. */
  reword?(refusal: Refusal): string | undefined;
  onRefusal?(refusal: Refusal): void;
  children?: ComponentChildren;
}

export function sendCommand(id: string, body: Command) {
  const params = { path: { id }, header: idempotencyKey() };
  return unwrap(api.POST("/v1/tournaments/{id}/commands", { params, body }));
}

/** The form that every command shares: its own fields, a reason, and the refusal if there is one. */
export function CommandForm({
  target: { tournament, table, onClose },
  command,
  irreversible,
  needsReason,
  reword,
  onRefusal,
  children,
}: Props) {
  const [reason, setReason] = useState("");
  const { run, busy, error } = useAction();
  const refusal = error instanceof Refusal ? error : undefined;
  const reworded = refusal && reword?.(refusal);
  useEffect(() => {
    if (refusal) onRefusal?.(refusal);
  }, [refusal]);
  async function submit(event: Event) {
    event.preventDefault();
    if (await run(() => sendCommand(tournament.id, { ...command, reason: reason.trim() }))) onClose();
  }
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      <InputField
        label={t("reason")}
        hint={t(needsReason ? "needed" : "trail")}
        required={needsReason}
        maxLength={500}
        value={reason}
        onValue={setReason}
      />
      {reworded ? <Notice tone="bad">{reworded}</Notice> : <Failure error={error} names={table?.names} />}
      <Button type="submit" tone={irreversible ? "danger" : "primary"} disabled={busy || !command}>
        {t("confirm")}
      </Button>
    </form>
  );
}
