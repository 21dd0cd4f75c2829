import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { catalogue } from "../../../i18n/catalogue";
import { say } from "../../../i18n/phrases";
import { Button } from "../../../ui/Button";
import { Select } from "../../../ui/Select";
import { Choice } from "../../Choice";
import { formatNumber } from "../../terms";
import type { Preview, Sheet } from "./useSheet";

const t = catalogue({
  columns: ["Columns: {used}", "Colunas: {used}"],
  none: ["none chosen yet", "ainda por escolher"],
  column: ["Column {number}", "Coluna {number}"],
  unspecified: ["Ignore", "Ignorar"],
  name: ["Name", "Nome"],
  first_name: ["First name", "Nome próprio"],
  last_name: ["Last name", "Apelido"],
  division: ["Division", "Divisão"],
  username: ["Username on this server", "Nome de utilizador neste servidor"],
  player: ["Player id on this server", "Id de jogador neste servidor"],
  bot: ["Bot", "Bot"],
  questions: ["Questions: {count}", "Perguntas: {count}"],
  entrants: ["To enter: {count}", "A inscrever: {count}"],
  left_out: ["Left out: {count}", "De fora: {count}"],
  already_entered: ["Entered already: {count}", "Já inscritos: {count}"],
  line: ["Line {line}", "Linha {line}"],
  guest: ["new guest", "novo convidado"],
  account: ["existing player", "jogador existente"],
  more: ["Show more", "Mostrar mais"],
});

const ROLES = [
  "unspecified",
  "name",
  "first_name",
  "last_name",
  "division",
  "username",
  "player",
  "bot",
] as const;
const PAGE_SIZE = 50;

/** How the server read a sheet: its questions, its columns, and what becomes of each row. */
export function SheetPreview({ sheet, preview }: { sheet: Sheet; preview: Preview }) {
  return (
    <div class="stack sheet-text" aria-busy={!sheet.current}>
      <Columns sheet={sheet} columns={preview.columns} />
      <List title="questions" items={preview.questions} open>
        {(question) => (
          <li key={question.id} class="sheet-question">
            <Choice
              label={say(question)}
              options={question.options.map((option) => ({ value: option.id, name: say(option) }))}
              value={sheet.answers[question.id] ?? ""}
              onChange={(option) => sheet.answer(question.id, option)}
            />
          </li>
        )}
      </List>
      {(["left_out", "already_entered"] as const).map((list) => (
        <List key={list} title={list} items={preview[list]} open={list === "left_out"}>
          {(row) => (
            <Row key={row.line} line={row.line} text={row.content}>
              {say(row)}
            </Row>
          )}
        </List>
      ))}
      <List title="entrants" items={preview.entrants} open>
        {({ line, name, newcomer }) => (
          <Row key={line} line={line} text={name}>
            {newcomer.division && <span class="badge">{newcomer.division}</span>}{" "}
            {t(newcomer.guest ? "guest" : newcomer.bot ? "bot" : "account")}
          </Row>
        )}
      </List>
    </div>
  );
}

function Columns({ sheet, columns }: { sheet: Sheet; columns: Preview["columns"] }) {
  const named = columns.map((each) => ({
    ...each,
    label: each.heading || t("column", { number: each.number }),
  }));
  const used = named.filter(({ role }) => role !== "unspecified").map(({ label }) => label);
  return (
    <details class="sheet-part">
      <summary>{t("columns", { used: used.join(", ") || t("none") })}</summary>
      <div class="sheet-columns">
        {named.map(({ number, label, role, samples }) => (
          <Select
            key={number}
            label={label}
            hint={samples.join(" · ")}
            value={role}
            choices={ROLES.map((each) => [each, t(each)] as const)}
            onChange={(chosen) => sheet.chooseRole(number, chosen)}
          />
        ))}
      </div>
    </details>
  );
}

interface ListProps<Item> {
  title: "questions" | "entrants" | "left_out" | "already_entered";
  items: readonly Item[];
  open: boolean;
  children(item: Item): ComponentChildren;
}

function List<Item>({ title, items, open, children }: ListProps<Item>) {
  const [shown, setShown] = useState(PAGE_SIZE);
  if (!items.length) return null;
  const heading = t(title, { count: formatNumber(items.length) });
  return (
    <details class="sheet-part" open={open}>
      <summary>{heading}</summary>
      <ul aria-label={heading}>{items.slice(0, shown).map(children)}</ul>
      {items.length > shown && <Button onClick={() => setShown(shown * 4)}>{t("more")}</Button>}
    </details>
  );
}

function Row({ line, text, children }: { line: number; text: string; children: ComponentChildren }) {
  return (
    <li class="sheet-row">
      <small class="faint">{t("line", { line })}</small>
      <span>{text}</span>
      <small class="faint">{children}</small>
    </li>
  );
}
