import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { useLocation } from "preact-iso";
import { Button } from "../ui/Button";
import { catalogue } from "../words/catalogue";

const t = catalogue({
  unloaded: ["This page could not be loaded", "Não foi possível carregar esta página"],
  unloadedWhy: [
    "The connection may be down, or Roundhouse may have been updated.",
    "A ligação pode ter caído, ou o Roundhouse pode ter sido atualizado.",
  ],
  broken: ["Something went wrong in this page", "Algo correu mal nesta página"],
  brokenWhy: ["The fault is ours.", "A falha é nossa."],
  safe: ["Your games are safe on the server.", "Os seus jogos estão a salvo no servidor."],
  reload: ["Reload", "Recarregar"],
});

function Fault({ kind }: { kind: "unloaded" | "broken" }) {
  return (
    <div class="page shell-message" role="alert">
      <h1>{t(kind)}</h1>
      <p>
        {t(`${kind}Why`)} {t("safe")}
      </p>
      <Button tone="primary" onClick={() => location.reload()}>
        {t("reload")}
      </Button>
    </div>
  );
}

export const Unloaded = () => <Fault kind="unloaded" />;

/** Stands in for a page that throws, until the reader goes to another. */
export function Guarded({ children }: { children: ComponentChildren }) {
  const [error, forget] = useErrorBoundary((thrown) => reportError(thrown));
  useEffect(() => {
    if (error) forget();
  }, [useLocation().url]);
  return error ? <Fault kind="broken" /> : children;
}
