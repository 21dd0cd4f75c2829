// The layers of one tile or printed hex, around the origin. Routes are drawn between the track and the stops.
import { APOTHEM, outline, SIDE, SLOT_RADIUS, towards, translateTo, xy } from "./geometry";
import { type Face, type Layout, layOut, type PlacedStop } from "./layout";
import "./drawing.css";

const spike = (edge: number) =>
  `M${xy(towards(edge - 0.14, APOTHEM))}L${xy(towards(edge, 17))}L${xy(towards(edge + 0.14, APOTHEM))}Z`;

export function Ground({ face, rebel }: { face: Face; rebel?: boolean }) {
  return (
    <path
      class={`map-ground map-${rebel && face.colour === "white" ? "rebel" : face.colour}`}
      d={outline()}
    />
  );
}

export function Track({ layout }: { layout: Layout }) {
  const exits = layout.stops.flatMap((stop) => (stop.kind === "offboard" ? stop.edges : []));
  return (
    <>
      {layout.tracks.map((path) => (
        <g key={path}>
          <path class="map-ballast" d={path} />
          <path class="map-track" d={path} />
        </g>
      ))}
      {exits.length > 0 && <path class="map-spike" d={exits.map(spike).join("")} />}
    </>
  );
}

/** An off-board area's revenues, with the one that currently applies in white. */
export function OffboardRevenue({ early, later, late }: { early: number; later: number; late?: boolean }) {
  const values = early === later ? [early] : [early, later];
  return values.map((value, index) => (
    <g
      key={value}
      class={values.length > 1 && Boolean(index) !== Boolean(late) ? "map-revenue map-idle" : "map-revenue"}
      transform={`translate(${(2 * index + 1 - values.length) * 11} 0)`}
    >
      <rect x={-11} y={-9} width={22} height={18} rx={3} />
      <text>{value}</text>
    </g>
  ));
}

function Stop({ stop, late }: { stop: PlacedStop; late?: boolean }) {
  if (stop.kind === "offboard")
    return <OffboardRevenue early={stop.revenue} later={stop.late_revenue} late={late} />;
  if (stop.kind === "town")
    return (
      <g class="map-town" transform={`${translateTo(stop.centre)} rotate(${stop.heading})`}>
        {stop.edges.length ? <rect x={-4} y={-11} width={8} height={22} rx={1.5} /> : <circle r={6} />}
      </g>
    );
  return (
    <g class="map-city">
      {stop.slots > 1 && (
        <rect
          x={stop.centre.x - SLOT_RADIUS}
          y={stop.centre.y - SLOT_RADIUS}
          width={2 * SLOT_RADIUS}
          height={2 * SLOT_RADIUS}
        />
      )}
      {stop.circles.map(({ x, y }) => (
        <circle key={x} cx={x} cy={y} r={SLOT_RADIUS} />
      ))}
    </g>
  );
}

export function Stops({ layout, late }: { layout: Layout; late?: boolean }) {
  return (
    <>
      {layout.stops.map((stop, index) => (
        <Stop key={index} stop={stop} late={late} />
      ))}
      {layout.names.map(({ at, text }) => (
        <text key={at.y} class="map-name" {...at}>
          {text}
        </text>
      ))}
      {layout.revenues.map(({ at, value }) => (
        <g key={value} class="map-revenue" transform={translateTo(at)}>
          <circle r={9.5} />
          <text>{value}</text>
        </g>
      ))}
      {layout.label && (
        <text class="map-letters" {...layout.label}>
          {layout.face.label}
        </text>
      )}
    </>
  );
}

/** A tile off the map, `size` pixels wide. */
export function TilePicture({ face, size }: { face: Face; size: number }) {
  const layout = layOut(face);
  return (
    <svg
      class="map-drawing"
      aria-hidden="true"
      width={size}
      height={size * 0.88}
      viewBox={`${-SIDE - 1} ${-APOTHEM - 1} ${2 * SIDE + 2} ${2 * APOTHEM + 2}`}
    >
      <Ground face={face} />
      <Track layout={layout} />
      <Stops layout={layout} />
    </svg>
  );
}
