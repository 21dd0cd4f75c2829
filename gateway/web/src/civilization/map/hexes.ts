import type { Schema } from "../../api/types";
import type { Box } from "../../ui/viewport";

export type Space = Schema<"civilization.v1.Space">;

/** From a hex's centre to a corner, in the drawing's units. */
const RADIUS = 40;

/** The axial offset of the neighbour across each edge, clockwise from the east. */
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
] as const;

/** A space's id, in the format of a listed move's subjects. */
export const idOf = ({ q, r }: Space) => `${q},${r}`;

export function spaceOf(id: string): Space {
  const [q = 0, r = 0] = id.split(",").map(Number);
  return { q, r };
}

export function centre({ q, r }: Space) {
  return { x: RADIUS * Math.sqrt(3) * (q + r / 2), y: RADIUS * 1.5 * r };
}

export function at(space: Space): string {
  const { x, y } = centre(space);
  return `translate(${x.toFixed(1)} ${y})`;
}

function corner(index: number, radius: number, { x, y } = { x: 0, y: 0 }): string {
  const angle = (Math.PI / 3) * (index - 0.5);
  return `${(x + radius * Math.cos(angle)).toFixed(1)} ${(y + radius * Math.sin(angle)).toFixed(1)}`;
}

/** The path of a hex around the origin. */
export function hex(radius = RADIUS): string {
  return `M${STEPS.map((_, index) => corner(index, radius)).join("L")}z`;
}

/** The path along every edge at which a region ends. `regions` names the region of each space, by id. */
export function borders(regions: Map<string, string>): string {
  return [...regions]
    .flatMap(([id, region]) => {
      const space = spaceOf(id);
      const middle = centre(space);
      return STEPS.map(([q, r], edge) =>
        regions.get(idOf({ q: space.q + q, r: space.r + r })) === region
          ? ""
          : `M${corner(edge, RADIUS, middle)}L${corner(edge + 1, RADIUS, middle)}`,
      );
    })
    .join("");
}

export function outline(spaces: Space[]): string {
  return borders(new Map(spaces.map((space) => [idOf(space), ""])));
}

export function boxAround(spaces: Space[]): Box {
  const points = (spaces.length ? spaces : [{ q: 0, r: 0 }]).map(centre);
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const margin = RADIUS * 1.25;
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

/** The nearest of `spaces` in a direction of the screen. Up and down zigzag, so as to keep to a column. */
export function towards(
  from: Space,
  [dx, dy]: readonly [number, number],
  spaces: Space[],
): Space | undefined {
  const start = centre(from);
  const lean = from.r % 2 ? -1 : 1;
  const costs = spaces.flatMap((space) => {
    const { x, y } = centre(space);
    const ahead = (x - start.x) * dx + (y - start.y) * dy;
    const aside = Math.abs(dx ? y - start.y : x - start.x - lean);
    return ahead > 1 ? [{ space, cost: ahead + 1.5 * aside }] : [];
  });
  return costs.sort((one, other) => one.cost - other.cost)[0]?.space;
}
