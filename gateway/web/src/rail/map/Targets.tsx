import { catalogue } from "../../i18n/catalogue";
import { type Board, type Hex, hexOf, layoutOf, type Printed, placeName } from "./board";
import { centreOf, ORIGIN, outline, type Point, SLOT_RADIUS, translateTo } from "./geometry";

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

function ring({ x, y }: Point, radius: number, stretch = 0): string {
  const half = (by: number) => `a${radius} ${radius} 0 0 1 0 ${2 * by * radius}h${-2 * by * stretch}`;
  return `M${x + stretch} ${y - radius}${half(1)}${half(-1)}z`;
}

export function Targets({ printed, board, targets }: { printed: Printed; board: Board; targets: Target[] }) {
  const buttons = targets.map(({ stop: index, chosen, quiet, badge, onPick, hex: id }) => {
    const hex = hexOf(printed, id);
    if (!hex) return null;
    const { stops } = layoutOf(printed, hex, board.tiles[id]);
    const stop = index === undefined ? undefined : stops[index];
    const wide = stop && (stop.slots > 1 || stop.kind === "offboard");
    const shape = stop ? ring(stop.centre, SLOT_RADIUS + 3, wide ? SLOT_RADIUS : 0) : outline(48);
    const { x, y } = stop?.centre ?? ORIGIN;
    return (
      <g
        key={`${id} ${index}`}
        class={["map-target", quiet && "map-quiet", stop && "map-stop"].filter(Boolean).join(" ")}
        transform={translateTo(centreOf(hex))}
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
        <path class="map-hit" d={stop && stops.length > 1 ? ring(stop.centre, 22) : outline()} />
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
            <path key={hex.id} transform={translateTo(centreOf(hex))} d={outline()} />
          ),
      )}
    </g>
  );
}
