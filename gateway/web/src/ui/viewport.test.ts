import { ZoomTransform } from "d3-zoom";
import { expect, test } from "vitest";
import { centredOn, constrained, scaleLimits, scaleToReveal, toUnits } from "./viewport";

const BOUNDS = { x: 0, y: 0, width: 200, height: 100 };
const SIZE = { width: 400, height: 400 };

test("a drawing zooms out until it fits, and in until it is 5,000 pixels wide", () => {
  expect(scaleLimits(BOUNDS, SIZE)).toEqual([2, 25]);
});

test("a drawing that fits cannot be dragged off centre", () => {
  expect(constrained(new ZoomTransform(2, 90, -30), BOUNDS, SIZE)).toMatchObject({ x: 0, y: 100 });
});

test("a zoomed drawing can be dragged only a little past its edge", () => {
  expect(constrained(new ZoomTransform(10, 999, -999), BOUNDS, SIZE)).toMatchObject({ x: 56, y: -656 });
});

test("centring on a box puts it in the middle of the view", () => {
  const transform = centredOn({ x: 90, y: 40, width: 20, height: 20 }, 10, SIZE);

  expect(toUnits(transform, SIZE)).toEqual({ x: 80, y: 30, width: 40, height: 40 });
});

test("a box in view is revealed only if it is too small, and never zoomed beyond fitting", () => {
  const [fitted, box] = [centredOn(BOUNDS, 2, SIZE), { x: 10, y: 10, width: 50, height: 50 }];

  expect([2, 4, 99].map((scale) => scaleToReveal(fitted, box, scale, SIZE))).toEqual([undefined, 4, 8]);
});
