import { useState } from "preact/hooks";
import type { Schema } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Field, InputField } from "../../ui/Field";
import { useAction } from "../../ui/hooks";
import { Failure, Notice } from "../../ui/Notice";
import { Choice } from "../Choice";
import { Copyable, linkTo } from "../links";
import { term } from "../terms";
import type { CommandTarget } from "./CommandForm";
import { BOTS } from "./controls";
import { useAdmission } from "./useAdmission";

const t = catalogue({
  title: ["Add entrants", "Inscrever jogadores"],
  who: ["Who", "Quem"],
  guest: ["New guests", "Novos convidados"],
  username: ["Players with accounts", "Jogadores com conta"],
  guest_rows: ["Names", "Nomes"],
  username_rows: ["Usernames", "Nomes de utilizador"],
  rows: [
    "One a line. You can paste a column of a spreadsheet.",
    "Um por linha. Pode colar uma coluna de uma folha de cálculo.",
  ],
  count: ["How many", "Quantos"],
  add: ["Add", "Inscrever"],
  waiting: [
    "Guests added: {count}. The server takes only so many at a time, so keep this open for the rest.",
    "Convidados inscritos: {count}. O servidor só aceita alguns de cada vez: mantenha isto aberto para os restantes.",
  ],
  links: ["Personal links", "Ligações pessoais"],
  once: [
    "Send each guest their own link: they play with it. Copy them now. If one is lost, issue another under Manage.",
    "Envie a cada convidado a sua ligação: é com ela que joga. Copie-as já. Se perder alguma, crie outra em Gerir.",
  ],
});

const BATCH_SIZE = 500;

export function AddEntrants({ tournament, onClose }: CommandTarget) {
  const [who, setWho] = useState<"guest" | "username" | (typeof BOTS)[number]>("guest");
  const [text, setText] = useState("");
  const [count, setCount] = useState("1");
  const [links, setLinks] = useState<string[]>([]);
  const { run, busy, error } = useAction();
  const { admit, waiting } = useAdmission(tournament.id);
  const named = who === "guest" || who === "username";

  async function enter(entrants: Schema<"api.v1.NewcomerInput">[]) {
    const guests = (await admit(entrants)).filter(({ token }) => token);
    setLinks((old) => [
      ...old,
      ...guests.map(({ entrant, token }) => `${entrant.name}\t${linkTo(tournament, token)}`),
    ]);
  }

  async function enterAll() {
    if (!named) return enter(Array.from({ length: Number(count) }, () => ({ bot: who })));
    const rows = text
      .split("\n")
      .map((row) => row.trim())
      .filter(Boolean);
    do {
      await enter(rows.splice(0, BATCH_SIZE).map((row) => ({ [who]: row })));
      // After a refusal the box holds just those who are not in yet, and the refusal's row counts from its top.
      setText(rows.join("\n"));
    } while (rows.length);
  }

  async function submit(event: Event) {
    event.preventDefault();
    if ((await run(enterAll)) && who !== "guest" && !links.length) onClose();
  }

  return (
    <Dialog title={t("title")} onClose={onClose}>
      {(!links.length || text) && (
        <form class="stack" onSubmit={submit}>
          <Choice
            label={t("who")}
            options={[
              { value: "guest", name: t("guest") },
              { value: "username", name: t("username") },
              ...BOTS.map((bot) => ({ value: bot, name: term(bot) })),
            ]}
            value={who}
            onChange={setWho}
          />
          {named ? (
            <Field label={t(`${who}_rows`)} hint={t("rows")}>
              <textarea
                required
                readOnly={busy}
                rows={5}
                value={text}
                onInput={(event) => setText(event.currentTarget.value)}
              />
            </Field>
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
          {waiting && <Notice>{t("waiting", { count: links.length })}</Notice>}
          <Failure error={error} />
          <Button type="submit" tone="primary" disabled={busy}>
            {t("add")}
          </Button>
        </form>
      )}
      {links.length > 0 && <Copyable label={t("links")} hint={t("once")} text={links.join("\n")} rows={8} />}
    </Dialog>
  );
}
