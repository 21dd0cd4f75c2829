import type { ComponentChildren } from "preact";
import { catalogue } from "../words/catalogue";
import { explain } from "../words/phrases";

const t = catalogue({ loading: ["Loading…", "A carregar…"] });

export function Notice({ tone, children }: { tone?: "bad" | "good"; children: ComponentChildren }) {
  return (
    <div class={`notice ${tone ?? ""}`} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </div>
  );
}

/** Why a call failed, or nothing if it did not. */
export function Failure({ error, names }: { error: unknown; names?: readonly string[] }) {
  return error ? <Notice tone="bad">{explain(error, names)}</Notice> : null;
}

/** Stands in for what has not come. */
export function Pending({ error }: { error?: unknown }) {
  return error ? (
    <Failure error={error} />
  ) : (
    <p class="faint" role="status">
      {t("loading")}
    </p>
  );
}
