import { api, unwrap } from "../../api/client";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { useLoad } from "../../ui/hooks";
import { Failure } from "../../ui/Notice";
import { layoutOf, type StopId, sameStop, stopsOf } from "./board";
import { type MapMode, type MapTable, useDraft } from "./play";
import { byTrain, RunList } from "./RunList";

const t = catalogue({
  run: ["Run for {revenue}", "Circular por {revenue}"],
  waiting: ["Run", "Circular"],
  edit: ["Edit routes", "Editar percursos"],
  how: [
    "Pick a train, then add or remove its stops on the map. Trains that you leave alone run as well as they can.",
    "Escolha um comboio e junte ou retire paragens no mapa. Os comboios em que não mexer fazem o melhor que puderem.",
  ],
  more: ["Pick a second stop.", "Escolha uma segunda paragem."],
  clear: ["Clear route", "Limpar percurso"],
  reset: ["Cancel", "Cancelar"],
  less: ["That is {missed} less than the best run.", "São menos {missed} do que o melhor percurso."],
});

interface Draft {
  /** The index of the train that is being edited. */
  train: number;
  /** By train. One that the player has left alone has none. */
  picked: (StopId[] | undefined)[];
}

/** Running trains: the listed run, which is the best, or one that the server traces through picked stops. */
export function useRun(table: MapTable): MapMode | undefined {
  const { game, printed, board, view, moves, busy, play, money } = table;
  const [draft, setDraft] = useDraft<Draft>(table);
  const trains = view.corporations.find((each) => each.id === view.operating)?.trains ?? [];
  const picked = trains.map((_, index) => draft?.picked[index]);
  // A route of one stop is still being picked, so it is sent as empty and not refused.
  const editedRoutes = trains.flatMap((train, index) => {
    const stops = picked[index];
    return stops ? [{ train, stops: stops.length > 1 ? stops : [] }] : [];
  });
  const traced = useLoad(
    async (signal) => {
      if (!editedRoutes.length) return undefined;
      const body = { routes: editedRoutes, complete: true };
      return unwrap(api.POST("/v1/games/{id}/trace", { params: { path: { id: game.id } }, body, signal }));
    },
    [game.id, game.version, JSON.stringify(editedRoutes)],
  );

  const listed = moves.find(({ move }) => move.rail?.run_trains);
  const bestRoutes = listed?.move.rail?.run_trains?.routes;
  if (!listed || !bestRoutes) return undefined;

  const bestRevenue = listed.details?.rail?.revenue ?? 0;
  const indices = [...trains.keys()];
  const order = [
    ...indices.filter((index) => (picked[index]?.length ?? 0) > 1),
    ...indices.filter((index) => !picked[index]),
  ];
  const edited = editedRoutes.length > 0;
  const routes = byTrain(trains, edited ? (traced.data?.answer?.routes ?? []) : bestRoutes, order);
  const revenue = edited ? traced.data?.answer?.revenue : bestRevenue;
  const unfinished = picked.some((stops) => stops?.length === 1);
  const move = unfinished ? undefined : edited ? traced.data?.move : listed.move;
  const focus = bestRoutes.flatMap((route) => route.hexes);
  const runButton = (
    <Button tone="primary" disabled={busy || !move} onClick={() => move && play(move)}>
      {move ? t("run", { revenue: money(revenue ?? 0) }) : t("waiting")}
    </Button>
  );

  if (!draft) {
    const controls = (
      <>
        <RunList {...{ printed, board, trains, routes }} />
        <div class="map-actions">
          {runButton}
          <Button onClick={() => setDraft({ train: 0, picked: [] })}>{t("edit")}</Button>
        </div>
      </>
    );
    return { display: { board, routes, focus }, controls };
  }

  const stops = picked[draft.train] ?? stopsOf(printed, board.tiles, routes[draft.train]);
  const setStops = (next: StopId[]) => setDraft({ ...draft, picked: picked.with(draft.train, next) });
  const targets = printed.hexes.flatMap((hex) =>
    layoutOf(printed, hex, board.tiles[hex.id]).stops.flatMap(({ edges }, index) => {
      const stop = { hex: hex.id, index };
      const others = stops.filter((each) => !sameStop(each, stop));
      const chosen = others.length < stops.length;
      const onPick = () => setStops(chosen ? others : [...stops, stop]);
      return edges.length ? [{ hex: hex.id, stop: index, chosen, onPick }] : [];
    }),
  );
  const missed = bestRevenue - (revenue ?? bestRevenue);
  const controls = (
    <>
      <p class="small" aria-live="polite">
        {unfinished ? t("more") : missed > 0 ? t("less", { missed: money(missed) }) : t("how")}
      </p>
      <Failure error={traced.error} />
      <RunList
        {...{ printed, board, trains, routes }}
        pending={!move}
        chosen={draft.train}
        onChoose={(train) => setDraft({ ...draft, train })}
      />
      <div class="map-actions">
        {runButton}
        <Button disabled={!stops.length} onClick={() => setStops([])}>
          {t("clear")}
        </Button>
        <Button onClick={() => setDraft()}>{t("reset")}</Button>
      </div>
    </>
  );
  return { display: { board, routes, targets, focus }, controls };
}
