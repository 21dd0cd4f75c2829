import { useRef, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { catalogue } from "../words/catalogue";

const t = catalogue({
  copy: ["Copy", "Copiar"],
  copied: ["Copied", "Copiado"],
  saved: ["I have saved it", "Já guardei"],
});

/** Something that the server gives only once. */
export function Secret({
  label,
  why,
  secret,
  onSaved,
}: {
  label: string;
  why: string;
  secret: string;
  onSaved(): void;
}) {
  const shown = useRef<HTMLOutputElement>(null);
  const [copied, setCopied] = useState(false);
  async function copy() {
    try {
      await navigator.clipboard.writeText(secret);
      setCopied(true);
    } catch {
      // A page served without TLS has no clipboard, so the reader copies the selection.
      if (shown.current) getSelection()?.selectAllChildren(shown.current);
    }
  }
  return (
    <div class="notice stack account-secret">
      <p>{why}</p>
      <output ref={shown} aria-label={label}>
        {secret}
      </output>
      <div class="row">
        <Button onClick={copy}>{t(copied ? "copied" : "copy")}</Button>
        <Button tone="primary" onClick={onSaved}>
          {t("saved")}
        </Button>
      </div>
    </div>
  );
}
