import { useRef, useState } from "preact/hooks";
import { Refusal } from "../../api/client";
import type { Schema } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { InputField } from "../../ui/Field";
import { useAction } from "../../ui/hooks";
import { Failure, Notice } from "../../ui/Notice";
import { Choice } from "../Choice";
import { formatNumber, term } from "../terms";
import type { CommandTarget } from "./CommandForm";
import { BOTS } from "./controls";
import { type Admission, GuestLinks } from "./GuestLinks";
import { SheetPreview } from "./sheet/SheetPreview";
import { SheetSource } from "./sheet/SheetSource";
import { type Preview, useSheet } from "./sheet/useSheet";
import { useAdmission } from "./useAdmission";
import "./sheet/sheet.css";

const t = catalogue({
  title: ["Add entrants", "Inscrever jogadores"],
  who: ["Who", "Quem"],
  sheet: ["A sheet or a list", "Uma folha ou uma lista"],
  username: ["Players with accounts", "Jogadores com conta"],
  count: ["How many", "Quantos"],
  add: ["Add", "Inscrever"],
  open: ["Questions to answer first: {count}.", "Perguntas por responder: {count}."],
  ready: ["{count} to enter, {left_out} left out.", "{count} a inscrever, {left_out} de fora."],
  added: ["Entrants added: {count}.", "Inscrições feitas: {count}."],
  waiting: [
    "Guests added: {count}. The server takes only so many at a time, so keep this open for the rest.",
    "Convidados inscritos: {count}. O servidor só aceita alguns de cada vez: mantenha isto aberto para os restantes.",
  ],
});

const BATCH_SIZE = 500;

export function AddEntrants({ tournament, onClose }: CommandTarget) {
  const [who, setWho] = useState<"sheet" | "username" | (typeof BOTS)[number]>("sheet");
  const [count, setCount] = useState("1");
  const [admitted, setAdmitted] = useState<Admission[]>([]);
  const [done, setDone] = useState(false);
  const { run, busy, error } = useAction();
  const { admit, waiting } = useAdmission(tournament.id);
  const sheet = useSheet(tournament.id, who === "username");
  const rowsEntered = useRef(new WeakMap<Preview, number>()).current;
  const listed = who === "sheet" || who === "username";
  const preview = listed ? sheet.preview : undefined;
  const open = preview?.questions.filter(({ answer }) => !answer).length;
  const ready = !listed || (sheet.current && !open && Boolean(preview?.entrants.length));
  const guests = admitted.filter(({ token }) => token);

  async function enter(entrants: Schema<"api.v1.NewcomerInput">[]) {
    const added = await admit(entrants);
    setAdmitted((earlier) => [...earlier, ...added]);
  }

  async function enterAll() {
    if (!preview) return enter(Array.from({ length: Number(count) }, () => ({ bot: who })));
    // After a failure, the next try goes on with the batch that failed.
    for (let at = rowsEntered.get(preview) ?? 0; at < preview.entrants.length; at += BATCH_SIZE) {
      await enter(preview.entrants.slice(at, at + BATCH_SIZE).map(({ newcomer }) => newcomer));
      rowsEntered.set(preview, at + BATCH_SIZE);
    }
  }

  async function submit(event: Event) {
    event.preventDefault();
    if (!ready || !(await run(enterAll))) return;
    if (guests.length || preview?.entrants.some(({ newcomer }) => newcomer.guest)) setDone(true);
    else onClose();
  }

  const passing = sheet.error instanceof Refusal && (sheet.error.status === 0 || sheet.error.status >= 429);
  return (
    <Dialog title={t("title")} onClose={onClose}>
      {done ? (
        <Notice tone="good">{t("added", { count: formatNumber(admitted.length) })}</Notice>
      ) : (
        <form class="stack" onSubmit={submit}>
          <fieldset class="stack sheet-fields" disabled={busy}>
            <Choice
              label={t("who")}
              options={[
                { value: "sheet", name: t("sheet") },
                { value: "username", name: t("username") },
                ...BOTS.map((bot) => ({ value: bot, name: term(bot) })),
              ]}
              value={who}
              onChange={setWho}
            />
            {listed ? (
              <SheetSource sheet={sheet} usernames={who === "username"} />
            ) : (
              <InputField
                label={t("count")}
                type="number"
                required
                min={1}
                max={BATCH_SIZE}
                value={count}
                onValue={setCount}
              />
            )}
            {preview && <SheetPreview sheet={sheet} preview={preview} />}
          </fieldset>
          <div class="stack sheet-footer">
            {listed && <Failure error={sheet.error} onRetry={passing ? sheet.reload : undefined} />}
            {waiting && <Notice>{t("waiting", { count: guests.length })}</Notice>}
            <Failure error={error} />
            {preview && !sheet.error && (
              <p aria-live="polite">
                {t(open ? "open" : "ready", {
                  count: formatNumber(open || preview.entrants.length),
                  left_out: formatNumber(preview.left_out.length),
                })}
              </p>
            )}
            <Button type="submit" tone="primary" disabled={busy || !ready}>
              {t("add")}
            </Button>
          </div>
        </form>
      )}
      <GuestLinks tournament={tournament} guests={guests} />
    </Dialog>
  );
}
