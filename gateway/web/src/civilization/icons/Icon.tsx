import { GLYPHS } from "./glyphs";
import "./Icon.css";

function Strokes({ id }: { id: string }) {
  const { body, line, tint } = GLYPHS[id] ?? {};
  return (
    <g class={tint ? "civ-glyph tinted" : "civ-glyph"}>
      {body && <path d={body} fill={tint ?? "currentColor"} stroke={tint && "currentColor"} />}
      {line && <path d={line} fill="none" stroke={tint ? "#23282c" : "currentColor"} />}
    </g>
  );
}

/** `id` is a key of `GLYPHS`. Without a label it is decoration, and without a size as tall as the text. */
export function Icon({ id, size, label }: { id: string; size?: number; label?: string }) {
  if (!GLYPHS[id]) return null;
  return (
    <svg
      class="civ-icon"
      viewBox="0 0 24 24"
      width={size ?? "1.2em"}
      height={size ?? "1.2em"}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {label && <title>{label}</title>}
      <Strokes id={id} />
    </svg>
  );
}

interface DrawingIconProps {
  id: string;
  size: number;
  colour: string;
  x?: number;
  y?: number;
}

/** An icon within a drawing, centred on a point. */
export function DrawingIcon({ id, size, colour, x = 0, y = 0 }: DrawingIconProps) {
  return (
    <g transform={`translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`} style={{ color: colour }}>
      <Strokes id={id} />
    </g>
  );
}
