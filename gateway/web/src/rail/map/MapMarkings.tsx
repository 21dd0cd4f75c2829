// What is printed on the map besides track and stops.
import { money } from "../../i18n/formats";
import { type Board, type Hex, hexOf, layoutOf, type Printed } from "./board";
import {
  APOTHEM,
  border,
  centreOf,
  EDGES,
  type Point,
  reachOf,
  tiltOf,
  towards,
  translateTo,
} from "./geometry";
import { edgesOf } from "./layout";

/** A price in a small tag: blue for water, and otherwise brown. */
export function CostTag({ at, price, water }: { at: Point; price: string; water?: boolean }) {
  const width = 6 + 6 * price.length;
  return (
    <g class={water ? "map-cost map-wet" : "map-cost"} transform={translateTo(at)}>
      <rect x={-width / 2} y={-6.5} width={width} height={13} rx={6.5} />
      <text>{price}</text>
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
      const [centre, side] = [centreOf(printed, hex), costSpot(edge + tiltOf(printed), here, there)];
      const at = { x: centre.x + side.x, y: centre.y + side.y };
      const price = money(hex.rivers[edge] ?? 0, printed.currency);
      return <CostTag key={`${hex.id} ${edge}`} at={at} price={price} water />;
    }),
  );
  return <g class="map-drawing">{costs}</g>;
}

const TERRAIN_SIGNS: Record<string, string> = {
  mountain: "M-10 6l7-13 4 7 3-4 6 10z",
  water: "M-9-2q2.25-4 4.5 0t4.5 0 4.5 0 4.5 0M-9 4q2.25-4 4.5 0t4.5 0 4.5 0 4.5 0",
};

/** A sign for each kind of terrain, and then its price. */
export function Terrain({ at, kinds, price }: { at: Point; kinds: readonly string[]; price: string }) {
  const signs = kinds.filter((kind) => TERRAIN_SIGNS[kind]);
  if (!signs.length) return <CostTag at={at} price={price} />;
  const left = -(22 * signs.length + 6.5 * price.length) / 2;
  return (
    <g class="map-terrain" transform={translateTo(at)} data-terrain={kinds.join(" ")}>
      {signs.map((kind, index) => (
        <path
          key={kind}
          class={`map-${kind}`}
          d={TERRAIN_SIGNS[kind]}
          transform={`translate(${left + 22 * index + 10} 0)`}
        />
      ))}
      <text x={11 * signs.length}>{price}</text>
    </g>
  );
}

/** Marks a hex that a private blocks, with a padlock over the private's initials. */
export function BlockedMarker({ by, at }: { by: string; at: Point }) {
  return (
    <g class="map-claim" transform={translateTo(at)}>
      <path d="M-4.5-6h9v6.5h-9zM-3-6v-2a3 3 0 0 1 6 0v2h-1.4v-2a1.6 1.6 0 0 0-3.2 0v2z" />
      <text y={6}>{by}</text>
    </g>
  );
}

/** The part of a shaded area's border that lies in one of its hexes. */
export function AreaBorder({ printed, hex, area }: { printed: Printed; hex: Hex; area: readonly string[] }) {
  const outer = EDGES.filter((edge) => !area.includes(hex.neighbours[edge] ?? ""));
  return <path class="map-area-border" transform="scale(0.9)" d={bordersAt(printed, outer)} />;
}

export const bordersAt = (printed: Printed, edges: readonly number[]) =>
  edges.map((edge) => border(edge + tiltOf(printed))).join("");

/** The letters and the numbers of the hexes' ids: down both sides if they name rows, or else along the top and the bottom. */
export function coordinatesOf(printed: Printed): (Point & { text: string })[] {
  const centres = printed.hexes.map((hex) => ({ id: hex.id, ...centreOf(printed, hex) }));
  const reach = reachOf(printed);
  const margins = (axis: "x" | "y") => {
    const all = centres.map((centre) => centre[axis]);
    return [Math.min(...all) - reach[axis] - 12, Math.max(...all) + reach[axis] + 12];
  };
  return [/^\D*/, /\d*$/].flatMap((pattern) => {
    const part = (id: string) => id.match(pattern)?.[0] ?? "";
    const samples = new Map(centres.map((centre) => [part(centre.id), centre]));
    const rows = centres.every(({ id, y }) => samples.get(part(id))?.y === y);
    return [...samples].flatMap(([text, { x, y }]) =>
      rows ? margins("x").map((x) => ({ text, x, y })) : margins("y").map((y) => ({ text, x, y })),
    );
  });
}

export function Coordinates({ printed }: { printed: Printed }) {
  return (
    <g class="map-coordinates">
      {coordinatesOf(printed).map(({ text, x, y }) => (
        <text key={`${x} ${y}`} x={x} y={y}>
          {text}
        </text>
      ))}
    </g>
  );
}
