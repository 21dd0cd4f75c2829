import type { ComponentChildren } from "preact";
import { money } from "../../i18n/formats";
import type { Box } from "../../ui/viewport";
import {
  type Board,
  charterOf,
  claimOn,
  costOn,
  type Hex,
  layoutOf,
  type Printed,
  routeSegments,
  type Way,
} from "./board";
import { lettersSize, TokenMark } from "./CorporationToken";
import { Ground, Stops, Track } from "./FaceDrawing";
import { boxAround, centreOf, translateTo } from "./geometry";
import type { Layout } from "./layout";
import {
  AreaBorder,
  BlockedMarker,
  bordersAt,
  Coordinates,
  CostTag,
  RiverCosts,
  riversOf,
  Terrain,
} from "./MapMarkings";
import { RouteLine } from "./RouteLine";

/** Routes by train. An idle train keeps its index, so that the others keep their colours. */
export type DrawnRoutes = readonly (Way | undefined)[];

interface Props {
  printed: Printed;
  board: Board;
  routes?: DrawnRoutes;
}

export function boundsOf(printed: Printed): Box {
  return boxAround(printed, printed.hexes, 24) as Box;
}

/** The map as SVG elements within `boundsOf`. It has no state and takes no input. */
export function BoardDrawing({ printed, board, routes = [] }: Props) {
  const late = printed.phases.find((phase) => phase.id === board.phase)?.late;
  const layoutOn = (hex: Hex) => layoutOf(printed, hex, board.tiles[hex.id]);
  const areaOf = (hex: Hex) => printed.map_key.find(({ shaded, hexes }) => shaded && hexes.includes(hex.id));
  const layer = (draw: (hex: Hex, layout: Layout) => ComponentChildren) => (
    <g>
      {printed.hexes.map((hex) => {
        const drawn = draw(hex, layoutOn(hex));
        return drawn ? (
          <g key={hex.id} transform={translateTo(centreOf(printed, hex))}>
            {drawn}
          </g>
        ) : null;
      })}
    </g>
  );

  return (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: nothing in the drawing takes focus
    <g class="map-drawing" aria-hidden="true">
      <Coordinates printed={printed} />
      {layer((hex, layout) => (
        <Ground layout={layout} shaded={Boolean(areaOf(hex))} />
      ))}
      {layer((hex) => {
        const area = areaOf(hex)?.hexes;
        return area && <AreaBorder {...{ printed, hex, area }} />;
      })}
      {layer(
        (hex) => riversOf(hex).length > 0 && <path class="map-river" d={bordersAt(printed, riversOf(hex))} />,
      )}
      {layer(
        (hex) =>
          hex.impassable.length > 0 && <path class="map-impassable" d={bordersAt(printed, hex.impassable)} />,
      )}
      {layer((hex, layout) => (
        <g data-hex={hex.id} data-tile={board.tiles[hex.id]}>
          <Track layout={layout} />
        </g>
      ))}
      {routes.map(
        (route, index) =>
          route && (
            <g
              key={index}
              data-route={route.hexes.join(" ")}
              data-bypassed={route.bypassed?.join(" ") || undefined}
            >
              {routeSegments(printed, board.tiles, route).map(({ hex, path }, step) => (
                <g key={step} transform={translateTo(centreOf(printed, hex))}>
                  <RouteLine path={path} index={index} />
                </g>
              ))}
            </g>
          ),
      )}
      {layer((hex, layout) => (
        <>
          <Stops layout={layout} late={late} />
          <Details {...{ printed, board, hex, layout }} />
          <Tokens printed={printed} board={board} hex={hex} />
        </>
      ))}
      <RiverCosts printed={printed} board={board} />
    </g>
  );
}

/** The small print of a hex. A laid tile hides all of it but the tile's own cost and the badges. */
function Details({ printed, board, hex, layout }: Props & { hex: Hex; layout: Layout }) {
  const { cost, claim, face } = layout;
  const lay = board.tiles[hex.id];
  const price = money(costOn(printed, hex, lay), printed.currency);
  const kinds = lay ? [] : hex.terrain;
  const badges = printed.map_key.flatMap(({ badge, hexes }) =>
    badge && hexes.includes(hex.id) ? badge : [],
  );
  return (
    <>
      {face.colour === "white" && (
        <text class="map-id" x={face.stops.length ? -32 : 0} y={cost && !face.stops.length ? -24 : 0}>
          {hex.id}
        </text>
      )}
      {cost &&
        (cost.roomy ? (
          <Terrain at={cost.at} kinds={kinds} price={price} />
        ) : (
          <CostTag at={cost.at} price={price} water={kinds.includes("water")} />
        ))}
      {claim && board.blocked?.includes(hex.id) && (
        <BlockedMarker by={claimOn(printed, hex)?.id ?? ""} at={claim} />
      )}
      {badges.length > 0 && (
        <text class="map-name map-bonus" y={(layout.names[0]?.at.y ?? 0) > 0 ? -18 : 18}>
          {badges.join(" ")}
        </text>
      )}
    </>
  );
}

function Tokens({ printed, board, hex }: Props & { hex: Hex }) {
  return layoutOf(printed, hex, board.tiles[hex.id]).stops.map((stop, city) => {
    const here = board.tokens.filter((token) => token.hex === hex.id && token.city === city);
    const homes = (board.reserved ?? [])
      .filter((home) => home.hex === hex.id && (!home.cities.length || home.cities.includes(city)))
      .map((home) => charterOf(printed, home.owner));
    return stop.circles.map((at, slot) => {
      const owner = here.find((token) => token.slot === slot)?.owner;
      const home = owner ? undefined : homes.shift();
      return (
        <g key={`${city} ${slot}`} transform={translateTo(at)} data-token={owner && `${hex.id} ${owner}`}>
          {owner && <TokenMark charter={charterOf(printed, owner)} marker={owner} />}
          {home && <Reservation id={home.id} colour={home.colour} />}
        </g>
      );
    });
  });
}

export function Reservation({ id, colour }: { id: string; colour: string }) {
  return (
    <text class="map-reserved" fill={colour} font-size={Math.min(9.5, lettersSize(id) + 0.5)}>
      {id}
    </text>
  );
}
