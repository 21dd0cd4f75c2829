import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomTransform } from "d3-zoom";
import {
  type Box,
  centredOn,
  clamp,
  constrained,
  fitScale,
  scaleLimits,
  scaleToReveal,
  toUnits,
} from "./viewport";

/** A pointer that moves further than this is dragging, not clicking. */
const CLICK_DISTANCE_PIXELS = 6;
const ARROW_KEY_PIXELS = 80;
export const ZOOM_STEP = 1.5;

/** As a power of two. A trackpad reports a pinch as small wheel events with the Control key down. */
function wheelDelta({ deltaY, deltaMode, ctrlKey }: WheelEvent): number {
  return -clamp(deltaY * (deltaMode ? 30 : ctrlKey ? 5 : 1), -120, 120) / (450 * Math.LN2);
}

/** Pans and zooms an SVG with d3-zoom, by writing its `viewBox`, so that no component renders again. */
export function attachGestures(svg: SVGSVGElement, bounds: () => Box, legibleScale = 0) {
  // On the SVG itself d3-zoom would measure pointers against the changing view box. On its parent it uses pixels.
  const parent = svg.parentElement as HTMLElement;
  const selection = select(parent);
  // Without the rectangle's place on the page, which `toUnits` would take for a place in the viewport.
  function size() {
    const { width, height } = svg.getBoundingClientRect();
    return { width, height };
  }
  const isHidden = () => !size().width || !size().height;
  /** Undefined while the whole drawing is shown, which it then stays at any size of window. */
  let zoomed: { view: Box; scale: number } | undefined;
  /** A box that was to be revealed while the map was hidden. */
  let pending: Box | undefined;

  function accepts(event: MouseEvent): boolean {
    if (event.button || !svg.contains(event.target as Node)) return false;
    if (!(event instanceof WheelEvent)) return true;
    // With nothing left to zoom out of, the wheel scrolls the page.
    if (!zoomed && event.deltaY > 0 && !event.ctrlKey) return false;
    event.preventDefault();
    return true;
  }

  function draw() {
    const { x, y, width, height } = zoomed?.view ?? bounds();
    svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  }

  const behaviour = zoom<HTMLElement, unknown>()
    .filter(accepts)
    .touchable(true)
    .clickDistance(CLICK_DISTANCE_PIXELS)
    .wheelDelta(wheelDelta)
    .constrain((transform) => constrained(transform, bounds(), size()))
    .on("zoom", ({ transform }: D3ZoomEvent<HTMLElement, unknown>) => {
      const isZoomed = transform.k > fitScale(bounds(), size()) * 1.001;
      zoomed = isZoomed ? { view: toUnits(transform, size()), scale: transform.k } : undefined;
      draw();
    });
  // A second click on a hex turns its tile, so a double click must not zoom.
  selection.call(behaviour).on("dblclick.zoom", null);

  function centreOn(box: Box, scale: number) {
    if (isHidden()) return draw();
    const limits = scaleLimits(bounds(), size());
    const transform = centredOn(box, clamp(scale, ...limits), size());
    behaviour.scaleExtent(limits).transform(selection, constrained(transform, bounds(), size()));
  }
  const fit = () => centreOn(bounds(), 0);
  const refresh = () => (zoomed ? centreOn(zoomed.view, zoomed.scale) : fit());
  const zoomBy = (factor: number) => behaviour.scaleBy(selection, factor);

  function pan(right: number, down: number) {
    const step = ARROW_KEY_PIXELS / zoomTransform(parent).k;
    behaviour.translateBy(selection, -right * step, -down * step);
  }

  function boxOf(element: Element): Box {
    const [origin, { x, y, width, height }] = [svg.getBoundingClientRect(), element.getBoundingClientRect()];
    return toUnits(zoomTransform(parent), { x: x - origin.x, y: y - origin.y, width, height });
  }

  function bringIntoView(box: Box, minScale: number) {
    const scale = scaleToReveal(zoomTransform(parent), box, minScale, size());
    if (scale) centreOn(box, scale);
  }

  /** Brings a box into view, zoomed so that the drawing's median button is large enough to hit. */
  function reveal(box: Box | undefined) {
    pending = isHidden() ? box : undefined;
    if (!box || pending) return;
    // The map may have been resized in this very render, before the observer has reported it.
    refresh();
    const sides = [...svg.querySelectorAll("[role=button]")]
      .map(boxOf)
      .map(({ width, height }) => Math.max(width, height))
      .filter((side) => side > 0)
      .sort((a, b) => a - b);
    const side = Math.min(sides[sides.length >> 1] ?? Infinity, box.width, box.height);
    const targetPixels = matchMedia("(pointer: coarse)").matches ? 44 : 24;
    bringIntoView(box, Math.max(legibleScale, targetPixels / side));
  }

  const keys: Record<string, () => void> = {
    ArrowLeft: () => pan(-1, 0),
    ArrowRight: () => pan(1, 0),
    ArrowUp: () => pan(0, -1),
    ArrowDown: () => pan(0, 1),
    "+": () => zoomBy(ZOOM_STEP),
    "=": () => zoomBy(ZOOM_STEP),
    "-": () => zoomBy(1 / ZOOM_STEP),
    "0": fit,
  };
  let tap: Touch | undefined;
  select(svg)
    .on("keydown", (event: KeyboardEvent) => {
      const action = keys[event.key];
      if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    })
    .on("focusin", ({ target }: FocusEvent) => {
      if (target instanceof Element && target !== svg && target.matches(":focus-visible"))
        bringIntoView(boxOf(target), 0);
    })
    // d3-zoom cancels every touchmove, and with it the click. An unsteady tap is therefore kept from it.
    .on("touchstart", ({ touches }: TouchEvent) => {
      tap = touches.length === 1 ? touches[0] : undefined;
    })
    .on("touchmove", (event: TouchEvent) => {
      const { clientX = 0, clientY = 0 } = event.touches[0] ?? {};
      if (tap && Math.hypot(clientX - tap.clientX, clientY - tap.clientY) < CLICK_DISTANCE_PIXELS)
        event.stopPropagation();
      else tap = undefined;
    });

  const observer = new ResizeObserver(() => {
    refresh();
    reveal(pending);
  });
  observer.observe(svg);

  return { reveal, zoomBy, fit, refresh, detach: () => observer.disconnect() };
}
