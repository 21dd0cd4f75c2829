import type { ComponentChildren } from "preact";
import { catalogue } from "../../i18n/catalogue";
import { money } from "../../i18n/formats";
import type { Box } from "../../ui/viewport";
import { type Board, charterOf, type Hex, layoutOf, type Printed, routeSegments } from "./board";
import { TokenMark } from "./CorporationToken";
import { Ground, Stops, Track } from "./FaceDrawing";
import { border, boxAround, centreOf, translateTo } from "./geometry";
import type { Layout } from "./layout";
import { BlockedMarker, Coordinates, RebellionBorder, RiverCosts, riversOf, Terrain } from "./MapMarkings";
import { RouteLine } from "./RouteLine";

const t = catalogue({ rebellion: ["Rebellion", "Rebelião"] });

/** Routes by train. An idle train keeps its index, so that the others keep their colours. */
export type DrawnRoutes = readonly ({ hexes: readonly string[] } | undefined)[];

interface Props {
  printed: Printed;
  board: Board;
  routes?: DrawnRoutes;
}

export function boundsOf(printed: Printed): Box {
  return boxAround(printed.hexes, 24) as Box;
}

/** The map as SVG elements within `boundsOf`. It has no state and takes no input. */
export function BoardDrawing({ printed, board, routes = [] }: Props) {
  const late = printed.phases.find((phase) => phase.id === board.phase)?.late;
  const layoutOn = (hex: Hex) => layoutOf(printed, hex, board.tiles[hex.id]);
  const layer = (draw: (hex: Hex, layout: Layout) => ComponentChildren) => (
    <g>
      {printed.hexes.map((hex) => {
        const drawn = draw(hex, layoutOn(hex));
        return drawn ? (
          <g key={hex.id} transform={translateTo(centreOf(hex))}>
            {drawn}
          </g>
        ) : null;
      })}
    </g>
  );

  return (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: nothing in the drawing takes focus
    <g class="map-drawing" aria-hidden="true">
      <Coordinates hexes={printed.hexes} />
      {layer((hex, { face }) => (
        <Ground face={face} rebel={hex.nwr} />
      ))}
      {layer((hex) => hex.nwr && <RebellionBorder printed={printed} hex={hex} />)}
      {layer(
        (hex) =>
          riversOf(hex).length > 0 && <path class="map-river" d={riversOf(hex).map(border).join("")} />,
      )}
      {layer((hex, layout) => (
        <g data-hex={hex.id} data-tile={board.tiles[hex.id]}>
          <Track layout={layout} />
        </g>
      ))}
      {routes.map(
        (route, index) =>
          route && (
            <g key={index} data-route={route.hexes.join(" ")}>
              {routeSegments(printed, board.tiles, route.hexes).map(({ hex, path }, step) => (
                <g key={step} transform={translateTo(centreOf(hex))}>
                  <RouteLine path={path} index={index} />
                </g>
              ))}
            </g>
          ),
      )}
      {layer((hex, layout) => (
        <>
          {!board.tiles[hex.id] && <PrintedDetails printed={printed} board={board} hex={hex} />}
          <Stops layout={layout} late={late} />
          <Tokens printed={printed} board={board} hex={hex} />
        </>
      ))}
      <RiverCosts printed={printed} board={board} />
    </g>
  );
}

/** The details printed on a hex, which a laid tile hides. */
function PrintedDetails({ printed, board, hex }: Props & { hex: Hex }) {
  const claim = board.blocked?.includes(hex.id) && printed.privates.find((each) => each.blocks === hex.id);
  const legend = (id: string) => printed.map_key.find((each) => each.id === id && each.hexes[0] === hex.id);
  const named = layoutOf(printed, hex, undefined).names[0]?.at.y ?? 0;
  const free = named > 0 ? -24 : 24;
  const bay = legend("hudson_bay");
  const bonus = bay?.note?.phrase?.arguments.find((argument) => argument.name === "bonus")?.number;
  return (
    <>
      {hex.face.colour === "white" && (
        <text class="map-id" x={hex.face.stops.length ? -35 : 0}>
          {hex.id}
        </text>
      )}
      {hex.terrain_cost > 0 && <Terrain cost={hex.terrain_cost} y={free} />}
      {claim && <BlockedMarker by={claim.id} y={free} />}
      {legend("rebellion") && (
        <text class="map-rebel-name" y={-18}>
          {t("rebellion")}
        </text>
      )}
      {bay && bonus && (
        <text class="map-margin-note" x={8} y={-52}>
          +{money(bonus)}: {bay.hexes.slice(1).join(", ")}
        </text>
      )}
    </>
  );
}

function Tokens({ printed, board, hex }: Props & { hex: Hex }) {
  const home = charterOf(printed, board.reserved?.[hex.id]);
  return layoutOf(printed, hex, board.tiles[hex.id]).stops.map((stop, city) => {
    const here = board.tokens.filter((token) => token.hex === hex.id && token.city === city);
    const owners = stop.circles.map((_, slot) => here.find((token) => token.slot === slot)?.owner);
    return stop.circles.map((at, slot) => (
      <g
        key={`${city} ${slot}`}
        transform={translateTo(at)}
        data-token={owners[slot] && `${hex.id} ${owners[slot]}`}
      >
        {owners[slot] && <TokenMark charter={charterOf(printed, owners[slot])} />}
        {home && slot === owners.indexOf(undefined) && <Reservation id={home.id} colour={home.colour} />}
      </g>
    ));
  });
}

export function Reservation({ id, colour }: { id: string; colour: string }) {
  return (
    <text class="map-reserved" fill={colour}>
      {id}
    </text>
  );
}
