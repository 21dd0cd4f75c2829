import { allowedScale, type Box, bounded, type Camera, fitting, revealing, seen } from "./camera";

/** A pointer that moves further than this is dragging. */
const SLOP_PIXELS = 6;
const KEY_PIXELS = 80;
export const ZOOM_STEP = 1.5;

/** Moves an SVG's view box by pointers, wheel and keys. It writes to the element, so nothing is rendered. */
export function steer(svg: SVGSVGElement, bounds: () => Box, legible = 0) {
  // Unset while the whole drawing is shown, which it then is at any size of window.
  let chosen: Camera | undefined;
  let awaited: Box | undefined;
  const frame = () => svg.getBoundingClientRect();
  const camera = () => chosen ?? fitting(bounds(), frame());

  function show(wanted: Camera | undefined) {
    const size = frame();
    if (wanted && size.width && size.height) {
      const near = bounded(wanted, bounds(), size);
      chosen = near.scale > fitting(bounds(), size).scale * 1.001 ? near : undefined;
    } else chosen = wanted;
    const { x, y, width, height } = chosen && size.width ? seen(chosen, size) : bounds();
    svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  }

  /** Zooms about a point of the screen, the middle by default, and then slides by some pixels. */
  function move(factor: number, about?: { x: number; y: number }, dx = 0, dy = 0) {
    const [size, old] = [frame(), camera()];
    const scale = allowedScale(old.scale * factor, bounds(), size);
    const x = about ? about.x - size.x - size.width / 2 : 0;
    const y = about ? about.y - size.y - size.height / 2 : 0;
    show({ x: old.x + x / old.scale - (x + dx) / scale, y: old.y + y / old.scale - (y + dy) / scale, scale });
  }

  function boxOf(element: Element): Box {
    const [size, now, { x, y, width, height }] = [frame(), camera(), element.getBoundingClientRect()];
    const view = seen(now, size);
    return {
      x: view.x + (x - size.x) / now.scale,
      y: view.y + (y - size.y) / now.scale,
      width: width / now.scale,
      height: height / now.scale,
    };
  }

  function reveal(box: Box | undefined) {
    const size = frame();
    awaited = size.width && size.height ? undefined : box;
    if (!box || awaited) return;
    // The drawing's usual target tells how far to zoom, as its units are unknown.
    const sides = [...svg.querySelectorAll("[role=button]")]
      .map(boxOf)
      .map(({ width, height }) => Math.max(width, height))
      .filter((side) => side > 0)
      .sort((a, b) => a - b);
    const side = Math.min(sides[sides.length >> 1] ?? Infinity, box.width, box.height);
    const pixels = matchMedia("(pointer: coarse)").matches ? 44 : 24;
    show(revealing(camera(), box, Math.max(legible, pixels / side), size));
  }

  const listening = new AbortController();
  const on = <Name extends keyof SVGElementEventMap>(
    name: Name,
    handle: (event: SVGElementEventMap[Name]) => void,
  ) =>
    svg.addEventListener(name, handle, {
      signal: listening.signal,
      capture: name === "click",
      passive: false,
    });

  const pointers = new Map<number, { x: number; y: number }>();
  let dragged = false;

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    dragged = pointers.size > 1;
  });
  on("pointermove", (event) => {
    // The button was let go outside the map.
    if (!event.buttons) pointers.delete(event.pointerId);
    const from = pointers.get(event.pointerId);
    const to = { x: event.clientX, y: event.clientY };
    if (!from || (!dragged && Math.hypot(to.x - from.x, to.y - from.y) < SLOP_PIXELS)) return;
    dragged = true;
    // Not sooner: a captured pointer's click would go to the map, and not to what is on it.
    svg.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((each) => each !== to);
    if (!other) return move(1, undefined, to.x - from.x, to.y - from.y);
    const apart = (point: typeof to) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
    const middle = { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 };
    move(apart(to) / apart(from), middle, (to.x - from.x) / 2, (to.y - from.y) / 2);
  });
  on("pointerup", (event) => pointers.delete(event.pointerId));
  on("pointercancel", (event) => pointers.delete(event.pointerId));
  on("click", (event) => {
    // A click that no pointer made, such as a screen reader's, has no detail.
    if (dragged && event.detail) event.stopPropagation();
  });
  on("wheel", (event) => {
    // With nothing left to zoom out of, the wheel scrolls the page.
    if (!chosen && event.deltaY > 0 && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = Math.max(
      -120,
      Math.min(120, event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1)),
    );
    move(Math.exp(-pixels / 450), { x: event.clientX, y: event.clientY });
  });

  const keys: Record<string, () => void> = {
    ArrowLeft: () => move(1, undefined, KEY_PIXELS, 0),
    ArrowRight: () => move(1, undefined, -KEY_PIXELS, 0),
    ArrowUp: () => move(1, undefined, 0, KEY_PIXELS),
    ArrowDown: () => move(1, undefined, 0, -KEY_PIXELS),
    "+": () => move(ZOOM_STEP),
    "=": () => move(ZOOM_STEP),
    "-": () => move(1 / ZOOM_STEP),
    "0": () => show(undefined),
  };
  on("keydown", (event) => {
    const act = keys[event.key];
    if (!act || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  });
  on("focusin", ({ target }) => {
    if (target instanceof Element && target !== svg && target.matches(":focus-visible"))
      show(revealing(camera(), boxOf(target), 0, frame()));
  });

  const resizing = new ResizeObserver(() => {
    show(chosen);
    reveal(awaited);
  });
  resizing.observe(svg);

  return {
    reveal,
    zoom: (factor: number) => move(factor),
    fit: () => show(undefined),
    refresh: () => show(chosen),
    stop() {
      listening.abort();
      resizing.disconnect();
    },
  };
}
