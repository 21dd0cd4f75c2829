import { Button } from "../../ui/Button";
import { catalogue } from "../../words/catalogue";
import { money } from "../../words/formats";
import { type Board, hexOf, type Printed, stopsOf } from "./board";
import { RouteSwatch } from "./RouteLine";
import "./map.css";

const t = catalogue({
  routes: ["Routes", "Percursos"],
  train: ["{train}-train", "Comboio {train}"],
  home: ["does not run", "não circula"],
  remove: ["Remove: {train}", "Retirar: {train}"],
  bonus: ["with a bonus of {bonus}", "com um bónus de {bonus}"],
});

export interface Route {
  train: string;
  hexes: string[];
  revenue?: number;
  bonus?: number;
}

export const trainName = (train: string) => t("train", { train });

/** Gives each route to the first free train of its type. The trains at the indices in `first` choose first. */
export function byTrain(trains: readonly string[], routes: readonly Route[], first?: readonly number[]) {
  const given: (Route | undefined)[] = trains.map(() => undefined);
  for (const route of routes) {
    const index = (first ?? [...trains.keys()]).find((at) => trains[at] === route.train && !given[at]);
    if (index !== undefined) given[index] = route;
  }
  return given;
}

interface Props {
  printed: Printed;
  board: Board;
  trains: readonly string[];
  /** By train. */
  routes: readonly (Route | undefined)[];
  /** The routes are not known. */
  pending?: boolean;
  onRemove?(index: number): void;
  /** With these, each train is a button. */
  chosen?: number;
  onChoose?(index: number): void;
}

/** Each train with its line, its stops and what it earns. */
export function RunList({ printed, board, trains, routes, pending, onRemove, chosen, onChoose }: Props) {
  return (
    <ul class="map-runs" aria-label={t("routes")}>
      {trains.map((train, index) => {
        const route = routes[index];
        const stops = stopsOf(printed, board.tiles, route?.hexes ?? []).map(
          ({ hex }) => hexOf(printed, hex)?.name || hex,
        );
        const row = (
          <>
            <RouteSwatch index={index} />
            <span>
              <b>{trainName(train)}</b>{" "}
              <span class="faint small">
                {route ? stops.join(" – ") : pending ? "…" : t("home")}
                {route?.bonus ? `, ${t("bonus", { bonus: money(route.bonus) })}` : ""}
              </span>
            </span>
            <b>{route && money(route.revenue ?? 0)}</b>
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
                aria-label={t("remove", { train: trainName(train) })}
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
