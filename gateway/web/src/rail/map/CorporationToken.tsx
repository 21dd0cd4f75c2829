import type { Schema } from "../../api/types";
import { SLOT_RADIUS } from "./geometry";

type Charter = Pick<Schema<"rail.v1.PrintedCharter">, "id" | "colour">;

function textColourOn(colour: string): string {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 150 ? "#111" : "#fff";
}

/** The size of type at which a corporation's letters fit a slot. */
export const lettersSize = (id: string) => (id.length > 3 ? 7.2 : id.length > 2 ? 8.5 : 11.5);

interface Props {
  charter?: Charter;
  /** For a token of no corporation, the id of its marker. */
  marker?: string;
}

/** A token around the origin of a drawing. A marker is grey, and bears its initial. */
export function TokenMark({ charter, marker = "" }: Props) {
  const { id, colour } = charter ?? { id: marker.charAt(0).toUpperCase(), colour: "#c9ccd1" };
  return (
    <>
      <circle r={SLOT_RADIUS - 0.8} fill={colour} stroke="#fff" stroke-width={1.2} />
      {!charter && <circle r={SLOT_RADIUS - 3.6} fill="none" stroke="#444" stroke-dasharray="2.4 1.7" />}
      <text
        fill={textColourOn(colour)}
        font-size={lettersSize(id)}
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
export function CorporationToken({ size = 28, ...token }: Props & { size?: number }) {
  return (
    <svg
      aria-hidden="true"
      width={size}
      height={size}
      viewBox={`${-SLOT_RADIUS} ${-SLOT_RADIUS} ${2 * SLOT_RADIUS} ${2 * SLOT_RADIUS}`}
      style={{ flex: "none", verticalAlign: "middle" }}
    >
      <TokenMark {...token} />
    </svg>
  );
}
