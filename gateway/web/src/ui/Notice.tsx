import type { ComponentChildren } from "preact";
import { catalogue } from "../i18n/catalogue";
import { errorMessage } from "../i18n/phrases";

const t = catalogue({ loading: ["Loading…", "A carregar…"] });

export function Notice({ tone, children }: { tone?: "bad" | "good"; children: ComponentChildren }) {
  return (
    <div class={`notice ${tone ?? ""}`} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </div>
  );
}

/** Shows why a call failed. Renders nothing without an error. */
export function Failure({ error, names }: { error: unknown; names?: readonly string[] }) {
  return error ? <Notice tone="bad">{errorMessage(error, names)}</Notice> : null;
}

/** A placeholder for data that is loading, or its error. */
export function Pending({ error }: { error?: unknown }) {
  return error ? (
    <Failure error={error} />
  ) : (
    <p class="faint" role="status">
      {t("loading")}
    </p>
  );
}
