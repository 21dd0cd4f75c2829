// What part of a drawing a window shows. Boxes are in the drawing's units, and sizes in pixels.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Camera {
  /** The point of the drawing that is in the middle of the window. */
  x: number;
  y: number;
  /** Pixels for each unit. */
  scale: number;
}

interface Size {
  width: number;
  height: number;
}

/** How wide the drawing may be made, in pixels, unless the window is wider. */
const WIDEST = 5000;

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export function fitting(box: Box, size: Size): Camera {
  const scale = Math.min(size.width / box.width, size.height / box.height);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, scale };
}

export function seen({ x, y, scale }: Camera, size: Size): Box {
  const [width, height] = [size.width / scale, size.height / scale];
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function allowedScale(scale: number, bounds: Box, size: Size): number {
  const least = fitting(bounds, size).scale;
  return clamp(scale, least, Math.max(least * 3, WIDEST / bounds.width));
}

/** The nearest camera that shows no more emptiness than it must, but for room to clear the buttons. */
export function bounded(camera: Camera, bounds: Box, size: Size): Camera {
  const scale = allowedScale(camera.scale, bounds, size);
  const whole = fitting(bounds, size);
  const margin = Math.min(1, scale / whole.scale - 1) * 56;
  const along = (at: number, middle: number, length: number, pixels: number) => {
    const slack = Math.max(0, (length - (pixels - 2 * margin) / scale) / 2);
    return clamp(at, middle - slack, middle + slack);
  };
  return {
    x: along(camera.x, whole.x, bounds.width, size.width),
    y: along(camera.y, whole.y, bounds.height, size.height),
    scale,
  };
}

/** Shows all of a box, at the `wanted` scale or more if it fits so. A camera that does is returned as it is. */
export function revealing(camera: Camera, box: Box, wanted: number, size: Size): Camera {
  const whole = fitting(box, size);
  const scale = Math.min(Math.max(camera.scale, wanted), whole.scale);
  const view = seen(camera, size);
  const pixel = 1 / camera.scale;
  const inside =
    Math.abs(whole.x - camera.x) <= (view.width - box.width) / 2 + pixel &&
    Math.abs(whole.y - camera.y) <= (view.height - box.height) / 2 + pixel;
  return inside && camera.scale >= scale * 0.98 ? camera : { ...whole, scale };
}
