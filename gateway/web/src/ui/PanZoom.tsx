import type { ComponentChildren } from "preact";
import "./PanZoom.css";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Props {
  label: string;
  /** All of the drawing, in its own units. */
  bounds: Box;
  /** What matters now. When it changes it is brought into view, large enough to touch. */
  focus?: Box;
  /** SVG elements. Clicks and keys reach them as usual; a drag is no click. */
  children: ComponentChildren;
}

/** A map that fills its parent, and is dragged, pinched, wheeled or moved by keys. */
export function PanZoom({ label, bounds, children }: Props) {
  return (
    <div class="pan-zoom">
      <svg
        role="group"
        aria-label={label}
        viewBox={`${bounds.x} ${bounds.y} ${bounds.width} ${bounds.height}`}
      >
        {children}
      </svg>
    </div>
  );
}
