import { useState } from "preact/hooks";
import { catalogue } from "../../i18n/catalogue";
import { InputField } from "../../ui/Field";

const t = catalogue({
  starts: ["Start by itself at", "Começar sozinho em"],
  hint: [
    "In your time zone. Leave it empty to start by hand.",
    "No seu fuso horário. Deixe em branco para iniciar à mão.",
  ],
});

/** A time in the reader's zone, to the minute, as the input takes it. */
function local(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** Takes and gives RFC 3339, or an empty string for a start by hand. */
export function StartField({ initial, onChange }: { initial?: string; onChange(time: string): void }) {
  const [typed, setTyped] = useState<string>();
  return (
    <InputField
      label={t("starts")}
      hint={t("hint")}
      type="datetime-local"
      // A start in the past would end the tournament at once for lack of entrants.
      min={typed === undefined ? undefined : local(new Date())}
      max="9999-12-31T00:00"
      value={typed ?? (initial ? local(new Date(initial)) : "")}
      onValue={(value) => {
        setTyped(value);
        onChange(value && new Date(value).toISOString());
      }}
    />
  );
}
