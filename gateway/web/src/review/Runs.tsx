import { useState } from "preact/hooks";
import { api, unwrap } from "../api/client";
import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { formatList, money } from "../i18n/formats";
import { Button } from "../ui/Button";
import { Check } from "../ui/Field";
import { useLoad } from "../ui/hooks";
import { Pending } from "../ui/Notice";
import { Panel, Scroller } from "../ui/Panel";
import { Seat } from "../ui/Seat";
import { roundName } from "./rounds";

const t = catalogue({
  title: ["Money left on the table", "Dinheiro deixado na mesa"],
  none: ["No train has run yet.", "Ainda não circulou nenhum comboio."],
  perfect: ["Every run earned all that it could.", "Todos os percursos renderam o máximo possível."],
  short: [
    "Runs that earned less than the best one: {short} of {count}, by {missed} in all.",
    "Percursos que renderam menos do que o melhor: {short} de {count}, com {missed} a menos no total.",
  ],
  all: ["List every run", "Listar todos os percursos"],
  runs: ["Runs", "Percursos"],
  run: ["Run", "Percurso"],
  president: ["President", "Presidente"],
  earned: ["Earned", "Rendeu"],
  best: ["Best", "Melhor"],
  missed: ["Missed", "Perdeu"],
  remark: [
    "{corporation} ran for {earned}. The best run earns {best}: {routes}.",
    "{corporation} rendeu {earned}. O melhor percurso rende {best}: {routes}.",
  ],
  route: ["{train}-train {hexes}", "comboio {train} {hexes}"],
  bypassing: [
    "{train}-train {hexes}, bypassing {bypassed}",
    "comboio {train} {hexes}, contornando {bypassed}",
  ],
});

type Run = Schema<"routes.v1.ReviewedRun">;

async function loadRuns(id: string, signal: AbortSignal): Promise<Run[]> {
  const runs: Run[] = [];
  for (;;) {
    const query = { after: runs.at(-1)?.version ?? 0 };
    const page = await unwrap(api.GET("/v1/games/{id}/runs", { params: { path: { id }, query }, signal }));
    runs.push(...page.runs);
    if (!page.has_more) return runs;
  }
}

function remarkOn({ corporation, revenue, missed, best }: Run, currency: string): string | undefined {
  if (!missed || !best) return;
  const routes = best.routes.map(({ train, hexes, bypassed }) =>
    t(bypassed.length ? "bypassing" : "route", {
      train,
      hexes: hexes.join("–"),
      bypassed: formatList(bypassed),
    }),
  );
  return t("remark", {
    corporation,
    earned: money(revenue, currency),
    best: money(best.revenue, currency),
    routes: routes.join("; "),
  });
}

interface Props {
  id: string;
  finished: boolean;
  names: string[];
  currency: string;
  onShow(version: number, remark?: string): void;
}

/** Each run beside the best that its trains had. */
export function Runs({ id, finished, names, currency, onShow }: Props) {
  const { data: runs, error } = useLoad((signal) => loadRuns(id, signal), [id, finished]);
  const [all, setAll] = useState(false);
  if (!runs?.length)
    return (
      <Panel title={t("title")}>{runs ? <p class="faint">{t("none")}</p> : <Pending error={error} />}</Panel>
    );

  const cash = (amount: number) => money(amount, currency);
  const missedBy = (some: Run[]) => cash(some.reduce((sum, run) => sum + run.missed, 0));
  const short = runs.filter((run) => run.missed > 0);
  const listed = all ? runs : short;
  return (
    <Panel title={t("title")} aside={<Check label={t("all")} checked={all} onChange={setAll} />}>
      <p>
        {short.length
          ? t("short", { short: short.length, count: runs.length, missed: missedBy(short) })
          : t("perfect")}
      </p>
      {short.length > 0 && (
        <div class="review-legend">
          {names.map((name, seat) => (
            <span key={seat}>
              <Seat seat={seat} name={name} /> <b>{missedBy(short.filter((run) => run.seat === seat))}</b>
            </span>
          ))}
        </div>
      )}
      {listed.length > 0 && (
        <Scroller label={t("runs")}>
          <table class="review-table review-runs">
            <thead>
              <tr>
                <th>{t("run")}</th>
                <th>{t("president")}</th>
                <th class="number">{t("earned")}</th>
                <th class="number review-wide">{t("best")}</th>
                <th class="number">{t("missed")}</th>
              </tr>
            </thead>
            <tbody>
              {listed.map((run) => (
                <tr key={run.version}>
                  <th scope="row">
                    <Button tone="quiet" onClick={() => onShow(run.version, remarkOn(run, currency))}>
                      {run.corporation}, {roundName(run.round)}
                    </Button>
                  </th>
                  <td>
                    <Seat seat={run.seat} name={names[run.seat]} />
                  </td>
                  <td class="number">{cash(run.revenue)}</td>
                  <td class="number review-wide">{cash(run.revenue + run.missed)}</td>
                  <td class={run.missed ? "number review-missed" : "number faint"}>{cash(run.missed)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      )}
    </Panel>
  );
}
