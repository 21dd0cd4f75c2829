import { useRef, useState } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { Button } from "../ui/Button";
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
  const url = location.origin + path;
  async function copy() {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(url);
      setOutcome("copied");
    } catch {
      // A page that is served without TLS has no clipboard.
      setOutcome("byHand");
    }
  }
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <Field label={t("link")} hint={t("hint")}>
        <input ref={input} readOnly value={url} />
      </Field>
      <Button tone="primary" onClick={copy}>
        {t("copy")}
      </Button>
      {outcome && <Notice tone="good">{t(outcome)}</Notice>}
    </Dialog>
  );
}
