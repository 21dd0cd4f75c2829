import type { Schema } from "../../api/types";
import { SLOT_RADIUS } from "./geometry";

type Charter = Pick<Schema<"rail.v1.PrintedCharter">, "id" | "colour">;

function textColourOn(colour: string): string {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 150 ? "#111" : "#fff";
}

/** A token around the origin of a drawing. With no charter it is the neutral one. */
export function TokenMark({ charter }: { charter?: Charter }) {
  const { id, colour } = charter ?? { id: "N", colour: "#c9ccd1" };
  return (
    <>
      <circle r={SLOT_RADIUS - 0.8} fill={colour} stroke="#fff" stroke-width={1.2} />
      {!charter && <circle r={SLOT_RADIUS - 3.6} fill="none" stroke="#444" stroke-dasharray="2.4 1.7" />}
      <text
        fill={textColourOn(colour)}
        font-size={id.length > 2 ? 9 : 11.5}
        font-weight={700}
        text-anchor="middle"
        dy="0.35em"
      >
        {id}
      </text>
    </>
  );
}

/** A corporation's token as a standalone picture, `size` pixels wide. */
export function CorporationToken({ charter, size = 28 }: { charter?: Charter; size?: number }) {
  return (
    <svg
      aria-hidden="true"
      width={size}
      height={size}
      viewBox={`${-SLOT_RADIUS} ${-SLOT_RADIUS} ${2 * SLOT_RADIUS} ${2 * SLOT_RADIUS}`}
      style={{ flex: "none", verticalAlign: "middle" }}
    >
      <TokenMark charter={charter} />
    </svg>
  );
}
