import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { Button } from "./Button";
import { attachGestures, ZOOM_STEP } from "./gestures";
import type { Box } from "./viewport";
import "./PanZoom.css";

const t = catalogue({
  in: ["Zoom in", "Aproximar"],
  out: ["Zoom out", "Afastar"],
  fit: ["Show the whole map", "Mostrar o mapa todo"],
});

interface Props {
  label: string;
  /** The whole drawing, in its own units. */
  bounds: Box;
  /** The area of interest. When it changes, it is brought into view, large enough to touch. */
  focus?: Box;
  /** The minimum scale for `focus`, in pixels for each unit, if it fits at that scale. */
  legibleScale?: number;
  /** SVG elements. Clicks and keys reach them as usual, but a drag does not click. */
  children: ComponentChildren;
}

const valuesOf = (box?: Box) => [box?.x, box?.y, box?.width, box?.height];

/** A map that fills its parent, and is dragged, pinched, wheeled or moved by keys. */
export function PanZoom({ label, bounds, focus, legibleScale, children }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const gestures = useRef<ReturnType<typeof attachGestures>>(null);
  const latest = useRef(bounds);
  latest.current = bounds;
  useLayoutEffect(() => {
    gestures.current = svg.current && attachGestures(svg.current, () => latest.current, legibleScale);
    return gestures.current?.detach;
  }, []);
  useLayoutEffect(() => gestures.current?.refresh(), valuesOf(bounds));
  useLayoutEffect(() => gestures.current?.reveal(focus), valuesOf(focus));

  const button = (name: string, path: string, act: () => void) => (
    <Button aria-label={name} title={name} onClick={act}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={path} />
      </svg>
    </Button>
  );
  return (
    <div class="pan-zoom">
      <svg ref={svg} role="group" aria-label={label} tabindex={0}>
        {children}
      </svg>
      <div class="pan-zoom-buttons">
        {button(t("in"), "M2 8h12M8 2v12", () => gestures.current?.zoomBy(ZOOM_STEP))}
        {button(t("out"), "M2 8h12", () => gestures.current?.zoomBy(1 / ZOOM_STEP))}
        {button(t("fit"), "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4", () => gestures.current?.fit())}
      </div>
    </div>
  );
}
