import { catalogue } from "../../../i18n/catalogue";
import { Button } from "../../../ui/Button";
import { Field } from "../../../ui/Field";
import { Select } from "../../../ui/Select";
import type { Sheet } from "./useSheet";

const t = catalogue({
  names: ["Names", "Nomes"],
  usernames: ["Usernames", "Nomes de utilizador"],
  paste: [
    "One a line, or paste cells of a spreadsheet, with or without headings.",
    "Um por linha, ou cole células de uma folha de cálculo, com ou sem cabeçalho.",
  ],
  pick: ["Choose a CSV file", "Escolher um ficheiro CSV"],
  limit: ["Up to 2 MiB.", "Até 2 MiB."],
  remove: ["Remove the file", "Retirar o ficheiro"],
  encoding: ["Encoding", "Codificação"],
  guess: ["Detect", "Detetar"],
  guessed: ["Detected: {encoding}", "Detetada: {encoding}"],
});

const ENCODINGS = [
  ...["UTF-8", "UTF-16LE", "UTF-16BE", "Windows-1250", "Windows-1251", "Windows-1252", "Windows-1253"],
  ...["Windows-1254", "Windows-1255", "Windows-1256", "Windows-1257", "MacRoman", "Shift-JIS", "GB18030"],
  ...["Big5", "EUC-KR"],
];

/** Where the sheet comes from: a paste or a file. */
export function SheetSource({ sheet, usernames }: { sheet: Sheet; usernames: boolean }) {
  if (sheet.fileName) {
    const guessed = !sheet.encoding && sheet.preview?.encoding;
    return (
      <>
        <div class="row spread">
          <b class="sheet-text">{sheet.fileName}</b>
          <Button onClick={() => sheet.paste("")}>{t("remove")}</Button>
        </div>
        <Select
          label={t("encoding")}
          value={sheet.encoding}
          choices={[
            ["", guessed ? t("guessed", { encoding: guessed }) : t("guess")],
            ...ENCODINGS.map((name) => [name, name] as const),
          ]}
          onChange={sheet.chooseEncoding}
        />
      </>
    );
  }
  return (
    <>
      <Field label={t(usernames ? "usernames" : "names")} hint={t("paste")}>
        <textarea rows={5} value={sheet.text} onInput={(event) => sheet.paste(event.currentTarget.value)} />
      </Field>
      <label class="row sheet-pick">
        <span class="button">{t("pick")}</span>
        <small class="faint">{t("limit")}</small>
        <input
          type="file"
          class="visually-hidden"
          aria-label={t("pick")}
          onChange={({ currentTarget: { files } }) => files?.[0] && sheet.upload(files[0])}
        />
      </label>
    </>
  );
}
