import type { ComponentChildren } from "preact";
import { catalogue } from "../i18n/catalogue";
import { errorMessage } from "../i18n/phrases";
import { Button } from "./Button";

const t = catalogue({ loading: ["Loading…", "A carregar…"], retry: ["Try again", "Tentar de novo"] });

export function Notice({ tone, children }: { tone?: "bad" | "good"; children: ComponentChildren }) {
  return (
    <div class={`notice ${tone ?? ""}`} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </div>
  );
}

interface FailureProps {
  error?: unknown;
  names?: readonly string[];
  onRetry?(): void;
}

/** Shows why a call failed. Renders nothing without an error. */
export function Failure({ error, names, onRetry }: FailureProps) {
  if (!error) return null;
  return (
    <>
      <Notice tone="bad">{errorMessage(error, names)}</Notice>
      {onRetry && <Button onClick={onRetry}>{t("retry")}</Button>}
    </>
  );
}

/** A placeholder for data that is loading, or its error. */
export function Pending(props: FailureProps) {
  return props.error ? (
    <Failure {...props} />
  ) : (
    <p class="faint" role="status">
      {t("loading")}
    </p>
  );
}

export function PendingPage(props: FailureProps) {
  return (
    <div class="page">
      <Pending {...props} />
    </div>
  );
}
