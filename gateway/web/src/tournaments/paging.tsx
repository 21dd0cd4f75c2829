import { useEffect, useRef, useState } from "preact/hooks";
import { Refusal } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { Button } from "../ui/Button";
import { useLoad } from "../ui/hooks";
import { BareSelect, numberChoices } from "../ui/Select";
import { formatNumber } from "./terms";

const t = catalogue({
  pages: ["Pages", "Páginas"],
  previous: ["Previous", "Anterior"],
  next: ["Next", "Seguinte"],
  page: ["Page", "Página"],
  of: ["of {count}", "de {count}"],
});

const RETRY_MS = 5000;

/** Like `useLoad`, but reloads whenever `revision` changes. The old data stays on screen, even if that read fails. */
export function useLiveLoad<T>(load: () => Promise<T>, inputs: readonly unknown[], revision: unknown) {
  const { data, error, reload } = useLoad(load, inputs);
  const last = useRef({ revision, data });
  useEffect(() => {
    if (last.current.revision !== revision) reload();
    last.current.revision = revision;
  }, [revision]);
  useEffect(() => {
    // Retry on a timer, since no further bulletin may come to trigger a read.
    const transient = error instanceof Refusal && (error.status === 0 || error.status >= 429);
    const timer = transient ? setTimeout(reload, RETRY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [error]);
  if (!error) last.current.data = data;
  return { data: last.current.data, error };
}

/** One page of a list, and its pager. With `total`, the pager can jump to any page. */
export function usePages<T extends { has_more: boolean }>(
  load: (query: { after: number; limit: number }) => Promise<T>,
  inputs: readonly unknown[],
  { size, revision, total }: { size: number; revision?: unknown; total?: number },
) {
  const list = JSON.stringify(inputs);
  const [at, setAt] = useState({ list, page: 0 });
  const page = at.list === list ? at.page : 0;
  const goTo = (to: number) => setAt({ list, page: to });
  const { data, error } = useLiveLoad(
    () => load({ after: page * size, limit: size }),
    [list, page],
    revision,
  );
  const count = total && Math.ceil(total / size);
  const pager = (page > 0 || data?.has_more) && (
    <nav class="row tournament-pager" aria-label={t("pages")}>
      <Button disabled={page === 0} onClick={() => goTo(page - 1)}>
        {t("previous")}
      </Button>
      {count ? (
        <span class="row">
          <BareSelect
            label={t("page")}
            value={page}
            choices={numberChoices(0, count - 1, (index) => String(index + 1))}
            onChange={goTo}
          />
          {t("of", { count: formatNumber(count) })}
        </span>
      ) : (
        `${t("page")} ${page + 1}`
      )}
      <Button disabled={data && !data.has_more} onClick={() => goTo(page + 1)}>
        {t("next")}
      </Button>
    </nav>
  );
  return { data, error, pager };
}
