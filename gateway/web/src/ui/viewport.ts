// Which part of a drawing is in view. Boxes are in the drawing's units, sizes are in pixels,
// and a transform maps units to pixels.
import { ZoomTransform } from "d3-zoom";

interface Size {
  width: number;
  height: number;
}

export interface Box extends Size {
  x: number;
  y: number;
}

const MAX_DRAWING_PIXELS = 5000;
/** How far past its edge a zoomed drawing can be dragged, so that the zoom buttons hide no part for good. */
const OVERSCROLL_PIXELS = 56;

export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export const fitScale = (box: Box, size: Size) => Math.min(size.width / box.width, size.height / box.height);

export function scaleLimits(bounds: Box, size: Size): [number, number] {
  const min = fitScale(bounds, size);
  return [min, Math.max(min * 3, MAX_DRAWING_PIXELS / bounds.width)];
}

export function centredOn({ x, y, width, height }: Box, scale: number, size: Size): ZoomTransform {
  return new ZoomTransform(
    scale,
    size.width / 2 - scale * (x + width / 2),
    size.height / 2 - scale * (y + height / 2),
  );
}

/** Converts a rectangle of the viewport from pixels to units. */
export function toUnits(transform: ZoomTransform, { x = 0, y = 0, width, height }: Size & Partial<Box>): Box {
  const { k } = transform;
  return { x: transform.invertX(x), y: transform.invertY(y), width: width / k, height: height / k };
}

/** Shifts a transform so that it shows no more empty space than the overscroll allows. */
export function constrained({ k, x, y }: ZoomTransform, bounds: Box, size: Size): ZoomTransform {
  const centre = centredOn(bounds, k, size);
  const margin = Math.min(1, k / fitScale(bounds, size) - 1) * OVERSCROLL_PIXELS;
  const slack = (side: keyof Size) => Math.max(0, (k * bounds[side] - size[side]) / 2 + margin);
  return new ZoomTransform(
    k,
    clamp(x, centre.x - slack("width"), centre.x + slack("width")),
    clamp(y, centre.y - slack("height"), centre.y + slack("height")),
  );
}

/** The scale at which to centre on a box: `minScale` or more, if the box fits. Undefined if it is in view already. */
export function scaleToReveal(transform: ZoomTransform, box: Box, minScale: number, size: Size) {
  const scale = Math.min(Math.max(transform.k, minScale), fitScale(box, size));
  const [left, top] = transform.apply([box.x, box.y]);
  const [right, bottom] = transform.apply([box.x + box.width, box.y + box.height]);
  const inView = left >= -1 && top >= -1 && right <= size.width + 1 && bottom <= size.height + 1;
  return inView && transform.k >= scale * 0.98 ? undefined : scale;
}
