import { catalogue } from "../../i18n/catalogue";
import { type Board, type Hex, hexOf, layoutOf, type Printed, placeName } from "./board";
import {
  centreOf,
  distance,
  ORIGIN,
  outline,
  type Point,
  SLOT_RADIUS,
  tiltOf,
  translateTo,
  xy,
} from "./geometry";
import type { PlacedStop } from "./layout";

const t = catalogue({
  city: ["{place}, city {number}", "{place}, cidade {number}"],
  town: ["{place}, town {number}", "{place}, vila {number}"],
});

/** A hex, or with `stop` one of its stops, that can be picked. */
export interface Target {
  hex: string;
  stop?: number;
  chosen?: boolean;
  /** A quiet target is outlined only when chosen or hovered. */
  quiet?: boolean;
  badge?: string;
  onPick(): void;
}

export function stopName(printed: Printed, board: Board, hex: Hex, stop?: number): string {
  const { stops } = layoutOf(printed, hex, board.tiles[hex.id]);
  if (stop === undefined || stops.length < 2) return placeName(hex);
  return t(stops[stop]?.kind === "town" ? "town" : "city", { place: placeName(hex), number: stop + 1 });
}

export function Badge({ at, text }: { at: Point; text: string }) {
  const width = 10 + 7.5 * text.length;
  return (
    <g class="map-badge" transform={translateTo(at)}>
      <rect x={-width / 2} y={-9} width={width} height={18} rx={9} />
      <text>{text}</text>
    </g>
  );
}

/** The outline at `radius` around the line between two points: with one point, a circle. */
function ring(radius: number, from: Point, to = from): string {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const beside = ({ x, y }: Point, side: number) =>
    xy({ x: x + side * radius * Math.sin(angle), y: y - side * radius * Math.cos(angle) });
  const arc = `A${radius} ${radius} 0 0 1 `;
  return `M${beside(to, 1)}${arc}${beside(to, -1)}L${beside(from, -1)}${arc}${beside(from, 1)}z`;
}

function ringAround({ kind, centre, circles, diesel_revenue }: PlacedStop): string {
  const [radius, [first = centre, second]] = [SLOT_RADIUS + 3, circles];
  if (circles.length > 2) return ring(radius + distance(centre, first), centre);
  if (kind !== "offboard") return ring(radius, first, second);
  const reach = diesel_revenue === undefined ? SLOT_RADIUS : 24;
  return ring(radius, { ...centre, x: centre.x - reach }, { ...centre, x: centre.x + reach });
}

export function Targets({ printed, board, targets }: { printed: Printed; board: Board; targets: Target[] }) {
  const buttons = targets.map(({ stop: index, chosen, quiet, badge, onPick, hex: id }) => {
    const hex = hexOf(printed, id);
    if (!hex) return null;
    const { stops } = layoutOf(printed, hex, board.tiles[id]);
    const stop = index === undefined ? undefined : stops[index];
    const shape = stop ? ringAround(stop) : outline(tiltOf(printed), 48);
    const { x, y } = stop?.centre ?? ORIGIN;
    return (
      <g
        key={`${id} ${index}`}
        class={["map-target", quiet && "map-quiet", stop && "map-stop"].filter(Boolean).join(" ")}
        transform={translateTo(centreOf(printed, hex))}
        role="button"
        tabindex={0}
        aria-label={[stopName(printed, board, hex, index), badge].filter(Boolean).join(", ")}
        aria-pressed={Boolean(chosen)}
        data-target={index === undefined ? id : `${id}/${index}`}
        onClick={onPick}
        onKeyDown={(event) => {
          if (event.key !== "Enter" && event.key !== " ") return;
          event.preventDefault();
          onPick();
        }}
      >
        <path
          class="map-hit"
          d={stop && stops.length > 1 ? ring(22, stop.centre) : outline(tiltOf(printed))}
        />
        <path class="map-halo" d={shape} />
        <path class="map-ring" d={shape} />
        {badge && <Badge at={stop ? { x, y: y + 22 } : { x: 0, y: 28 }} text={badge} />}
      </g>
    );
  });
  return <g>{buttons}</g>;
}

export function DimmedHexes({ printed, highlighted }: { printed: Printed; highlighted: readonly string[] }) {
  return (
    <g class="map-dimmed">
      {printed.hexes.map(
        (hex) =>
          !highlighted.includes(hex.id) && (
            <path key={hex.id} transform={translateTo(centreOf(printed, hex))} d={outline(tiltOf(printed))} />
          ),
      )}
    </g>
  );
}
