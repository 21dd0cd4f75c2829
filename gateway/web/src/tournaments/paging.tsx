import { useEffect, useRef, useState } from "preact/hooks";
import { Refusal } from "../api/client";
import { Button } from "../ui/Button";
import { useLoad } from "../ui/hooks";
import { catalogue } from "../words/catalogue";
import { figure } from "./terms";

const t = catalogue({
  pages: ["Pages", "Páginas"],
  previous: ["Previous", "Anterior"],
  next: ["Next", "Seguinte"],
  page: ["Page", "Página"],
  of: ["of {count}", "de {count}"],
});

const RETRY_MS = 5000;

/** As `useLoad`, and again whenever `stamp` changes. The old data stays in sight, even if that read fails. */
export function useFresh<T>(load: () => Promise<T>, inputs: readonly unknown[], stamp: unknown) {
  const { data, error, reload } = useLoad(load, inputs);
  const last = useRef({ stamp, data });
  useEffect(() => {
    if (last.current.stamp !== stamp) reload();
    last.current.stamp = stamp;
  }, [stamp]);
  useEffect(() => {
    // No bulletin may come to prompt another read.
    const passing = error instanceof Refusal && (error.status === 0 || error.status >= 429);
    const timer = passing ? setTimeout(reload, RETRY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [error]);
  if (!error) last.current.data = data;
  return { data: last.current.data, error };
}

/** One page of a list, and the controls to turn it. `total` allows a jump to any page. */
export function usePages<T extends { has_more: boolean }>(
  load: (query: { after: number; limit: number }) => Promise<T>,
  inputs: readonly unknown[],
  { size, stamp, total }: { size: number; stamp?: unknown; total?: number },
) {
  const list = JSON.stringify(inputs);
  const [at, setAt] = useState({ list, page: 0 });
  const page = at.list === list ? at.page : 0;
  const turn = (to: number) => setAt({ list, page: to });
  const { data, error } = useFresh(() => load({ after: page * size, limit: size }), [list, page], stamp);
  const count = total && Math.ceil(total / size);
  const pager = (page > 0 || data?.has_more) && (
    <nav class="row cup-pager" aria-label={t("pages")}>
      <Button disabled={page === 0} onClick={() => turn(page - 1)}>
        {t("previous")}
      </Button>
      {count ? (
        <span class="row">
          <select
            aria-label={t("page")}
            value={page}
            onChange={(event) => turn(Number(event.currentTarget.value))}
          >
            {Array.from({ length: count }, (_, index) => (
              <option key={index} value={index}>
                {index + 1}
              </option>
            ))}
          </select>
          {t("of", { count: figure(count) })}
        </span>
      ) : (
        `${t("page")} ${page + 1}`
      )}
      <Button disabled={data && !data.has_more} onClick={() => turn(page + 1)}>
        {t("next")}
      </Button>
    </nav>
  );
  return { data, error, pager };
}
