import { useState } from "preact/hooks";
import type { Fact } from "../../api/types";
import { linkTo } from "../../finder/link";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { charterOf } from "./board";
import { CorporationToken } from "./CorporationToken";
import type { MapTable } from "./play";
import { type MapDisplay, RailMap } from "./RailMap";

const t = catalogue({
  finder: ["Route finder", "Calculadora"],
  open: ["Open this board in the route finder", "Abrir este tabuleiro na calculadora de percursos"],
  latest: ["Latest run: {corporation},", "Último percurso: {corporation},"],
});

function latestRun({ updates }: MapTable) {
  const ran = (fact: Fact) => fact.event?.rail?.trains_ran?.routes.length;
  return updates.findLast((update) => update.facts.some(ran))?.facts.findLast(ran)?.event?.rail?.trains_ran;
}

/** A game's map. While the viewer has nothing to do on it, it shows the latest run. */
export function GameMap({ table, display }: { table: MapTable; display?: MapDisplay }) {
  const { printed, view, board, money } = table;
  const [runShown, showRun] = useState(true);
  const run = latestRun(table);
  const runner = view.operating || run?.corporation || view.operating_order[0];
  const corporation = view.corporations.find((each) => each.id === runner) ?? view.corporations.at(-1);
  const link = linkTo({
    title: printed.title,
    phase: view.phase,
    corporation: corporation?.id ?? "",
    trains: corporation?.trains ?? [],
    tiles: board.tiles,
    tokens: view.tokens,
  });
  const tools = (
    <>
      <a
        class="button quiet"
        href={link}
        target="_blank"
        rel="noopener"
        aria-label={t("open")}
        title={t("open")}
      >
        {t("finder")}
      </a>
      {run && !display && (
        <Button tone="quiet" class="map-latest" aria-pressed={runShown} onClick={() => showRun(!runShown)}>
          <CorporationToken charter={charterOf(printed, run.corporation)} size={22} />
          <span>{t("latest", { corporation: run.corporation })}</span> {money(run.revenue)}
        </Button>
      )}
    </>
  );
  return (
    <RailMap
      printed={printed}
      tools={tools}
      {...(display ?? { board, routes: runShown ? run?.routes : [] })}
    />
  );
}
