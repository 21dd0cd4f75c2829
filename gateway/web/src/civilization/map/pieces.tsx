// The pieces, each drawn around the origin. The board stays light in the dark theme, so these colours are fixed.
import { seatStyle } from "../../ui/Seat";
import { DrawingIcon } from "../icons/Icon";
import type { Figure, SpaceContents } from "./spaceContents";

const INK = "#23282c";
export const PAPER = "#fffaf0";
const GOLD = "#ffd45e";

function SeatShape({ seat, size, x = 0, y = 0 }: { seat: number; size: number; x?: number; y?: number }) {
  const { colour, shape } = seatStyle(seat);
  return (
    <g transform={`translate(${x} ${y}) scale(${size})`} stroke-linejoin="round">
      <path d={shape} fill={PAPER} stroke={INK} stroke-width={4.4 / size} />
      <path d={shape} fill={colour} stroke={PAPER} stroke-width={2.6 / size} paint-order="stroke" />
    </g>
  );
}

const TOWN = "M-22 17V-7l6-7 6 7v3h3v-11l7-9 7 9v11h3v-3l6-7 6 7v24z";

export function City({ seat, capital, mature }: NonNullable<SpaceContents["city"]>) {
  const { colour, shape } = seatStyle(seat);
  return (
    <g stroke-linejoin="round">
      {mature && <circle r="28" fill={GOLD} stroke={INK} stroke-width="1" />}
      {mature && <circle r="25" fill="none" stroke="#a87400" stroke-width="3" stroke-dasharray="2 3.24" />}
      <path d={TOWN} stroke={INK} stroke-width="5" />
      <path d={TOWN} fill={colour} stroke={PAPER} stroke-width="3" paint-order="stroke" />
      <path d={shape} transform="translate(0 6) scale(7)" fill={PAPER} />
      <path d="M-16-4v5M16-4v5" stroke={PAPER} stroke-width="2.5" />
      {capital && (
        <g stroke={INK} stroke-width="2.6" paint-order="stroke">
          <DrawingIcon id="capital" size={23} y={-19} colour={GOLD} />
        </g>
      )}
    </g>
  );
}

export function Token({ seat, reinforced, district }: NonNullable<SpaceContents["token"]>) {
  const { colour } = seatStyle(seat);
  const radius = district ? 21 : 19;
  return (
    <g>
      {reinforced && (
        <g stroke={INK}>
          <circle r={radius + 1.5} fill="none" stroke-width="6" pathLength={20} stroke-dasharray="1.2 0.8" />
          <circle r={radius - 1} fill="#dfe3e6" stroke-width="3" />
        </g>
      )}
      {district ? (
        <>
          <circle r="16" fill={PAPER} stroke={colour} stroke-width="4.5" />
          <DrawingIcon id={district} size={20} colour={INK} />
          <SeatShape seat={seat} size={6} x={-16} y={-14} />
        </>
      ) : (
        <SeatShape seat={seat} size={reinforced ? 11 : 13} />
      )}
    </g>
  );
}

export function FigurePiece({ figure: { seat, kind }, active }: { figure: Figure; active?: boolean }) {
  const plate =
    kind === "army"
      ? "M-11-12h22V2q0 8-11 13Q-11 10-11 2z"
      : "M-7-11H7q6 0 6 6V5q0 6-6 6H-7q-6 0-6-6V-5q0-6 6-6z";
  return (
    <g stroke-linejoin="round">
      {active && <circle class="civ-halo" r="18" />}
      <path d={plate} stroke={INK} stroke-width="4.5" />
      <path d={plate} fill={PAPER} stroke={seatStyle(seat).colour} stroke-width="3" />
      <DrawingIcon id={kind} size={17} colour={INK} />
      <SeatShape seat={seat} size={4.2} x={10} y={-11} />
    </g>
  );
}

export function Barbarian({ letter }: { letter: string }) {
  return (
    <g>
      <circle r="17" fill="#3b1d1a" stroke={PAPER} stroke-width="1.5" />
      <DrawingIcon id="barbarian" size={23} colour="#ffb59a" />
      <circle cx="13" cy="12" r="7.5" fill={PAPER} stroke={INK} />
      <text x="13" y="16" font-size="11" fill={INK}>
        {letter}
      </text>
    </g>
  );
}

export function Home({ letter }: { letter: string }) {
  return (
    <g>
      <path
        d="M0-11 10.5 7h-21z"
        fill="#f6dcc8"
        stroke="#3b1d1a"
        stroke-width="1.2"
        stroke-linejoin="round"
      />
      <text y="5" font-size="10" fill="#3b1d1a">
        {letter}
      </text>
    </g>
  );
}

const PLATES: Record<string, { fill: string; ink: string }> = {
  wonder: { fill: GOLD, ink: INK },
  natural_wonder: { fill: "#5b3b8c", ink: PAPER },
  city_state: { fill: "#27475c", ink: PAPER },
  fort: { fill: "#5d5750", ink: PAPER },
};

/** A resource, a wonder, a city-state or a fort. */
export function Badge({ id, radius }: { id: string; radius: number }) {
  const { fill, ink } = PLATES[id] ?? { fill: PAPER, ink: INK };
  return (
    <g>
      <circle r={radius} fill={fill} stroke={ink} stroke-width="1.3" />
      <DrawingIcon id={id} size={radius * 1.35} colour={ink} />
    </g>
  );
}

export function ChangeMarker() {
  return (
    <path
      d="M0-8Q1-1 8 0Q1 1 0 8Q-1 1-8 0Q-1-1 0-8z"
      fill="#ff7a1a"
      stroke={PAPER}
      stroke-width="3"
      paint-order="stroke"
    />
  );
}
