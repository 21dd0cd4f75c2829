import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { PanZoom } from "../../ui/PanZoom";
import { BoardDrawing, boundsOf, type DrawnRoutes } from "./BoardDrawing";
import { type Board, hexesOf, type Printed } from "./board";
import { boxAround } from "./geometry";
import { MapKey } from "./MapKey";
import { RiverCosts } from "./MapMarkings";
import { DimmedHexes, type Target, Targets } from "./Targets";
import "./map.css";

const t = catalogue({ map: ["The map of {title}", "O mapa de {title}"], key: ["Key", "Legenda"] });

/** The smallest scale at which the map's text is readable, in pixels for each unit. */
const LEGIBLE_SCALE = 0.75;

/** What is on the map, and what can be done there. */
export interface MapDisplay {
  board: Board;
  routes?: DrawnRoutes;
  targets?: Target[];
  /** Dims the hexes that have no target. */
  dimmed?: boolean;
  /** The hexes to bring into view. */
  focus?: readonly string[];
}

interface Props extends MapDisplay {
  printed: Printed;
  /** Shown under the map, beside the key. */
  tools?: ComponentChildren;
  /** More SVG, over the board. */
  children?: ComponentChildren;
}

/** The board in a frame that pans and zooms, with its targets and its key. It fills its parent. */
export function RailMap({
  printed,
  board,
  routes,
  targets = [],
  dimmed,
  focus = [],
  tools,
  children,
}: Props) {
  const [keyShown, showKey] = useState(false);
  const bounds = useMemo(() => boundsOf(printed), [printed]);
  const box = useMemo(() => boxAround(printed, hexesOf(printed, focus), 30), [printed, focus.join()]);
  const outlined = targets.filter(({ stop, quiet, chosen }) => stop === undefined && (chosen || !quiet));
  return (
    <div class="map-frame">
      <PanZoom
        label={t("map", { title: printed.title })}
        bounds={bounds}
        focus={box}
        legibleScale={LEGIBLE_SCALE}
      >
        <BoardDrawing printed={printed} board={board} routes={routes} />
        {dimmed && <DimmedHexes printed={printed} highlighted={targets.map((target) => target.hex)} />}
        <Targets printed={printed} board={board} targets={targets} />
        {/* Again, over the outlines that would hide them. */}
        <RiverCosts printed={printed} board={board} beside={outlined.map((target) => target.hex)} />
        {children}
      </PanZoom>
      <div class="map-tools">
        <Button tone="quiet" onClick={() => showKey(true)}>
          {t("key")}
        </Button>
        {tools}
      </div>
      {keyShown && <MapKey printed={printed} onClose={() => showKey(false)} />}
    </div>
  );
}
