import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { useLocation } from "preact-iso";
import { catalogue } from "../i18n/catalogue";
import { Button } from "../ui/Button";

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

function ErrorPage({ kind }: { kind: "unloaded" | "broken" }) {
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

export const LoadFailure = () => <ErrorPage kind="unloaded" />;

/** Replaces a page that throws with an error message, until the reader navigates away. */
export function PageErrorBoundary({ children }: { children: ComponentChildren }) {
  const [error, resetError] = useErrorBoundary((thrown) => reportError(thrown));
  useEffect(() => {
    if (error) resetError();
  }, [useLocation().url]);
  return error ? <ErrorPage kind="broken" /> : children;
}
