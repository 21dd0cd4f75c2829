// What is printed on the map besides track and stops.
import { money } from "../../i18n/formats";
import { type Board, type Hex, hexOf, layoutOf, type Printed } from "./board";
import { APOTHEM, border, centreOf, EDGES, type Point, SIDE, towards, translateTo } from "./geometry";
import { edgesOf } from "./layout";

export function RiverCost({ at, cost }: { at: Point; cost: number }) {
  return (
    <g class="map-river-cost" transform={translateTo(at)}>
      <rect x={-12} y={-6.5} width={24} height={13} rx={6.5} />
      <text>{money(cost)}</text>
    </g>
  );
}

/** A river borders two hexes, so each hex draws only those on its first three edges. */
export const riversOf = (hex: Hex) => [0, 1, 2].filter((edge) => hex.rivers[edge]);

/** The middle of the edge, unless a price there would hide track that ends at the river. */
function costSpot(edge: number, here?: boolean, there?: boolean): Point {
  if (!here && !there) return towards(edge);
  // Names lie along the level edges, so there it moves sideways and not across.
  return edge === 0 ? { x: -17, y: APOTHEM } : towards(edge, APOTHEM + (here ? 9 : -9));
}

/** The prices of the rivers that no track crosses yet: all of them, or those `beside` some hexes. */
export function RiverCosts({
  printed,
  board,
  beside,
}: {
  printed: Printed;
  board: Board;
  beside?: string[];
}) {
  const reaches = (hex: Hex | undefined, edge: number) =>
    hex && edgesOf(layoutOf(printed, hex, board.tiles[hex.id]).face).includes(edge);
  const costs = printed.hexes.flatMap((hex) =>
    riversOf(hex).map((edge) => {
      const beyond = hexOf(printed, hex.neighbours[edge]);
      const [here, there] = [reaches(hex, edge), reaches(beyond, edge + 3)];
      if (here && there) return null;
      if (beside && !beside.some((id) => id === hex.id || id === beyond?.id)) return null;
      const [centre, side] = [centreOf(hex), costSpot(edge, here, there)];
      const at = { x: centre.x + side.x, y: centre.y + side.y };
      return <RiverCost key={`${hex.id} ${edge}`} at={at} cost={hex.rivers[edge] ?? 0} />;
    }),
  );
  return <g class="map-drawing">{costs}</g>;
}

export function Terrain({ cost, y }: { cost: number; y: number }) {
  return (
    <g class="map-terrain" transform={`translate(0 ${y})`}>
      <path d="M-22 6l7-13 4 7 3-4 6 10z" />
      <text x={12}>{money(cost)}</text>
    </g>
  );
}

/** Marks a hex that a private blocks, with a padlock and the private's initials. */
export function BlockedMarker({ by, y }: { by: string; y: number }) {
  return (
    <g class="map-claim" transform={`translate(0 ${y})`}>
      <path d="M-19-1h11v8h-11zM-17-1v-3a3.5 3.5 0 0 1 7 0v3h-1.6v-3a1.9 1.9 0 0 0-3.8 0v3z" />
      <text x={7} y={1}>
        {by}
      </text>
    </g>
  );
}

export function RebellionBorder({ printed, hex }: { printed: Printed; hex: Hex }) {
  const outer = EDGES.filter((edge) => !hexOf(printed, hex.neighbours[edge])?.nwr);
  return <path class="map-rebel-border" transform="scale(0.9)" d={outer.map(border).join("")} />;
}

/** Letters down both sides, numbers along the top and the bottom. */
export function Coordinates({ hexes }: { hexes: readonly Hex[] }) {
  const rows = new Map(hexes.map((hex) => [hex.id.slice(0, 1), centreOf(hex).y]));
  const columns = new Map(hexes.map((hex) => [hex.id.slice(1), centreOf(hex).x]));
  const sides = [-SIDE - 12, Math.max(...columns.values()) + SIDE + 12];
  const ends = [-APOTHEM - 12, Math.max(...rows.values()) + APOTHEM + 12];
  const labels = [
    ...[...rows].flatMap(([text, y]) => sides.map((x) => ({ text, x, y }))),
    ...[...columns].flatMap(([text, x]) => ends.map((y) => ({ text, x, y }))),
  ];
  return (
    <g class="map-coordinates">
      {labels.map(({ text, x, y }) => (
        <text key={`${x} ${y}`} x={x} y={y}>
          {text}
        </text>
      ))}
    </g>
  );
}
