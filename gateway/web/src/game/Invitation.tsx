import { useRef, useState } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { Button } from "../ui/Button";
import { copyFrom } from "../ui/copy";

const t = catalogue({
  copy: ["Copy link", "Copiar ligação"],
  copied: ["The link is copied.", "A ligação foi copiada."],
  selected: ["The link is selected, for you to copy.", "A ligação está selecionada, para a copiar."],
});

/** A game's link, with a button to copy it. */
export function Invitation({ link, label, hint }: { link: string; label: string; hint: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<"copied" | "selected">();
  const copy = async () => setOutcome((await copyFrom(field.current)) ? "copied" : "selected");
  return (
    <div class="field">
      <span>{label}</span>
      <div class="game-invitation">
        <input ref={field} readOnly value={link} aria-label={label} />
        <Button onClick={copy}>{t("copy")}</Button>
      </div>
      <small class="faint" role="status">
        {outcome ? t(outcome) : hint}
      </small>
    </div>
  );
}
