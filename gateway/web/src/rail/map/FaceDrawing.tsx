// The layers of one tile or printed hex, around the origin. Routes are drawn between the track and the stops.
import { APOTHEM, outline, reachOf, SLOT_RADIUS, tiltOf, towards, translateTo, xy } from "./geometry";
import { type Face, type Layout, layOut, type PlacedStop } from "./layout";
import "./drawing.css";

const spike = (edge: number) =>
  `M${xy(towards(edge - 0.14, APOTHEM))}L${xy(towards(edge, 17))}L${xy(towards(edge + 0.14, APOTHEM))}Z`;

export function Ground({ layout: { face, tilt }, shaded }: { layout: Layout; shaded?: boolean }) {
  const colour = shaded && face.colour === "white" ? "shaded" : face.colour;
  return <path class={`map-ground map-${colour}`} d={outline(tilt)} />;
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
      {exits.length > 0 && (
        <path class="map-spike" d={exits.map((edge) => spike(edge + layout.tilt)).join("")} />
      )}
    </>
  );
}

interface Revenues {
  early: number;
  later: number;
  diesel?: number;
  late?: boolean;
}

/** An off-board area's revenues: the one that currently applies in white, and a diesel's in black. */
export function OffboardRevenue({ early, later, diesel, late }: Revenues) {
  const values = early === later ? [early] : [early, later];
  const width = diesel === undefined ? 22 : 19;
  const boxes = values.map((value, index) => ({
    text: `${value}`,
    width,
    kind: values.length > 1 && Boolean(index) !== Boolean(late) ? "map-idle" : "",
  }));
  if (diesel !== undefined) boxes.push({ text: `D${diesel}`, width: 30, kind: "map-diesel" });
  const left = -boxes.reduce((sum, box) => sum + box.width, 0) / 2;
  return boxes.map((box, index) => (
    <g key={index} class={`map-revenue ${box.kind}`} transform={`translate(${left + index * width} 0)`}>
      <rect y={-9} width={box.width} height={18} rx={3} />
      <text x={box.width / 2}>{box.text}</text>
    </g>
  ));
}

function Stop({ stop, late }: { stop: PlacedStop; late?: boolean }) {
  if (stop.kind === "offboard")
    return (
      <OffboardRevenue
        early={stop.revenue}
        later={stop.late_revenue}
        diesel={stop.diesel_revenue}
        late={late}
      />
    );
  if (stop.kind === "town")
    return (
      <g class="map-town" transform={`${translateTo(stop.centre)} rotate(${stop.heading})`}>
        {stop.edges.length ? <rect x={-4} y={-11} width={8} height={22} rx={1.5} /> : <circle r={6} />}
      </g>
    );
  const around = `M${stop.circles.map(xy).join("L")}Z`;
  return (
    <g class="map-city">
      {stop.slots > 1 && (
        <>
          <path class="map-city-rim" d={around} stroke-width={2 * SLOT_RADIUS + 1.6} />
          <path class="map-city-floor" d={around} stroke-width={2 * SLOT_RADIUS - 1.6} />
        </>
      )}
      {stop.circles.map(({ x, y }) => (
        <circle key={`${x} ${y}`} cx={x} cy={y} r={SLOT_RADIUS} />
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
      {layout.revenues.map(({ at, stop }) => (
        <g key={stop.revenue} class="map-revenue" transform={translateTo(at)}>
          <circle r={9.5} />
          <text>{(late && stop.late_revenue) || stop.revenue}</text>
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

/** A tile off the map, `size` pixels from corner to corner. */
export function TilePicture({ face, size, pointy }: { face: Face; size: number; pointy?: boolean }) {
  const layout = layOut(face, { tilt: tiltOf({ pointy }) });
  const { x, y } = reachOf({ pointy });
  return (
    <svg
      class="map-drawing"
      aria-hidden="true"
      width={pointy ? size * 0.88 : size}
      height={pointy ? size : size * 0.88}
      viewBox={`${-x - 1} ${-y - 1} ${2 * x + 2} ${2 * y + 2}`}
    >
      <Ground layout={layout} />
      <Track layout={layout} />
      <Stops layout={layout} />
    </svg>
  );
}
