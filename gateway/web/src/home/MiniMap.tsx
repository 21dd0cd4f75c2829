import type { Schema } from "../api/types";
import { loadComponents } from "../titles";
import { useLoad } from "../ui/hooks";

type Hex = Schema<"rail.v1.PrintedHex">;

const APOTHEM = Math.sqrt(3) * 5;
const FLAT = `m-10 0 5-${APOTHEM}h10l5 ${APOTHEM}-5 ${APOTHEM}h-10z`;
const POINTY = `m0-10 ${APOTHEM} 5v10l-${APOTHEM} 5-${APOTHEM}-5v-10z`;
const FILLS: Record<string, string> = {
  yellow: "#f2d35b",
  gray: "#b9b7b0",
  red: "#d2705a",
  blue: "#7db5c4",
  mountain: "#b99a6b",
};

const fillOf = (hex: Hex) => FILLS[hex.face.colour] ?? FILLS[hex.terrain[0] ?? ""] ?? "#cfdca8";

/** The outline of a rail title's map, with each corporation at its home. It is decoration, so a failure hides it. */
export function MiniMap({ title }: { title: string }) {
  const printed = useLoad(() => loadComponents(title), [title]).data?.rail;
  if (!printed) return null;
  const [across, down] = printed.pointy ? [APOTHEM, 15] : [15, APOTHEM];
  const hexes = printed.hexes.map((hex) => ({ hex, x: hex.column * across, y: hex.row * down }));
  const [xs, ys] = [hexes.map(({ x }) => x), hexes.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - 11, Math.min(...ys) - 11];
  const box = [left, top, Math.max(...xs) + 11 - left, Math.max(...ys) + 11 - top];
  return (
    <svg class="home-map" viewBox={box.join(" ")} aria-hidden="true">
      {hexes.map(({ hex, x, y }) => {
        const colour = printed.charters.find(({ home }) => home === hex.id)?.colour;
        return (
          <g key={hex.id}>
            <path d={`M${x} ${y}${printed.pointy ? POINTY : FLAT}`} fill={fillOf(hex)} />
            {colour && <circle cx={x} cy={y} r={6.5} fill={colour} />}
          </g>
        );
      })}
    </svg>
  );
}
