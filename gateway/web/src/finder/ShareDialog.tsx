import { useRef, useState } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { Button } from "../ui/Button";
import { copyFrom } from "../ui/copy";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";

const t = catalogue({
  title: ["Share this board", "Partilhar este tabuleiro"],
  link: ["Link", "Ligação"],
  hint: [
    "The link holds the whole board as it is now.",
    "A ligação contém todo o tabuleiro, tal como está agora.",
  ],
  copy: ["Copy", "Copiar"],
  copied: ["Copied.", "Copiada."],
  byHand: ["The link is selected: copy it from there.", "A ligação está selecionada: copie-a daí."],
});

export function ShareDialog({ path, onClose }: { path: string; onClose(): void }) {
  const input = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<"copied" | "byHand">();
  const copy = async () => setOutcome((await copyFrom(input.current)) ? "copied" : "byHand");
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <Field label={t("link")} hint={t("hint")}>
        <input ref={input} readOnly value={location.origin + path} />
      </Field>
      <Button tone="primary" onClick={copy}>
        {t("copy")}
      </Button>
      {outcome && <Notice tone="good">{t(outcome)}</Notice>}
    </Dialog>
  );
}
