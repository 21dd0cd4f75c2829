import { catalogue } from "../../i18n/catalogue";
import { formatList, money } from "../../i18n/formats";
import { Button } from "../../ui/Button";
import { type Board, hexOf, type Printed, stopsOf } from "./board";
import { RouteSwatch } from "./RouteLine";
import "./map.css";

const t = catalogue({
  routes: ["Routes", "Percursos"],
  train: ["{train}-train", "Comboio {train}"],
  home: ["does not run", "não circula"],
  remove: ["Remove: {train}", "Retirar: {train}"],
  bypass: ["bypassing {places}", "contornando {places}"],
  bonus: ["with a bonus of {bonus}", "com um bónus de {bonus}"],
});

export interface Route {
  train: string;
  hexes: string[];
  bypassed?: string[];
  revenue?: number;
  bonus?: number;
}

export const trainLabel = (train: string) => t("train", { train });
export const bypassLabel = (places: readonly string[]) => t("bypass", { places: formatList(places) });

/** Assigns each route to the first free train of its type. `first` lists the train indices to try, in order. */
export function byTrain(trains: readonly string[], routes: readonly Route[], first?: readonly number[]) {
  const assigned: (Route | undefined)[] = trains.map(() => undefined);
  for (const route of routes) {
    const index = (first ?? [...trains.keys()]).find((at) => trains[at] === route.train && !assigned[at]);
    if (index !== undefined) assigned[index] = route;
  }
  return assigned;
}

interface Props {
  printed: Printed;
  board: Board;
  trains: readonly string[];
  /** By train. */
  routes: readonly (Route | undefined)[];
  /** Whether the routes are still loading. */
  pending?: boolean;
  onRemove?(index: number): void;
  /** With `chosen` and `onChoose`, each train is a button. */
  chosen?: number;
  onChoose?(index: number): void;
}

/** Each train with its line, its stops and what it earns. */
export function RunList({ printed, board, trains, routes, pending, onRemove, chosen, onChoose }: Props) {
  const place = (hex: string) => hexOf(printed, hex)?.name || hex;
  return (
    <ul class="map-runs" aria-label={t("routes")}>
      {trains.map((train, index) => {
        const route = routes[index];
        const stops = stopsOf(printed, board.tiles, route).map(({ hex }) => place(hex));
        const row = (
          <>
            <RouteSwatch index={index} />
            <span>
              <b>{trainLabel(train)}</b>{" "}
              <span class="faint small">
                {route ? stops.join(" – ") : pending ? "…" : t("home")}
                {route?.bypassed?.length ? `, ${bypassLabel(route.bypassed.map(place))}` : ""}
                {route?.bonus ? `, ${t("bonus", { bonus: money(route.bonus, printed.currency) })}` : ""}
              </span>
            </span>
            <b>{route && money(route.revenue ?? 0, printed.currency)}</b>
          </>
        );
        return onChoose ? (
          <li key={index}>
            <Button class="map-run" aria-pressed={index === chosen} onClick={() => onChoose(index)}>
              {row}
            </Button>
          </li>
        ) : (
          <li key={index} class="map-run">
            {row}
            {onRemove && (
              <Button
                tone="quiet"
                aria-label={t("remove", { train: trainLabel(train) })}
                onClick={() => onRemove(index)}
              >
                ✕
              </Button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
