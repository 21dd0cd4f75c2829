import { useRef, useState } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { Button } from "../ui/Button";

const t = catalogue({
  copy: ["Copy", "Copiar"],
  copied: ["Copied", "Copiado"],
  saved: ["I have saved it", "Já guardei"],
});

/** Shows a secret that the server returns only once, with a button to copy it. */
export function OneTimeSecret({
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
  const output = useRef<HTMLOutputElement>(null);
  const [copied, setCopied] = useState(false);
  async function copy() {
    try {
      await navigator.clipboard.writeText(secret);
      setCopied(true);
    } catch {
      // A page served without TLS has no clipboard, so the reader copies the selection.
      if (output.current) getSelection()?.selectAllChildren(output.current);
    }
  }
  return (
    <div class="notice stack account-secret">
      <p>{why}</p>
      <output ref={output} aria-label={label}>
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
