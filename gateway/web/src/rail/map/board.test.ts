import { expect, test } from "vitest";
import { BOARD } from "../../testing/fixtures";
import { faceOf, routeSegments, stopsOf } from "./board";
import { best, boxAround, curvePath, distance, towards, xy } from "./geometry";
import { edgesOf, type Face, layOut } from "./layout";
import { byTrain } from "./RunList";

const face = (lay: string) => faceOf(BOARD, lay) as Face;

test("rotating a tile turns its edges and its curves together", () => {
  const rotated = face("8/5");

  expect(edgesOf(rotated)).toEqual([5, 1]);
  expect(rotated.track[0]?.curve.points.map(xy)).toEqual([towards(5), towards(1)].map(xy));
});

test("the sign of a curve's radius gives the direction of its arc", () => {
  const points = [0, 5, 10].map((x) => ({ x, y: 0 }));

  expect([0, 25, -25].map((radius) => curvePath({ points, radius }))).toEqual([
    "M0.0 0.0L10.0 0.0",
    "M0.0 0.0A25 25 0 0 1 10.0 0.0",
    "M0.0 0.0A25 25 0 0 0 10.0 0.0",
  ]);
});

test("a revenue is placed clear of its city's slots", () => {
  const { stops, revenues } = layOut(face("14/0"));
  const distances = revenues.flatMap(({ at }) => stops[0]?.circles.map((slot) => distance(at, slot)) ?? []);

  expect(distances).toHaveLength(2);
  expect(Math.min(...distances)).toBeGreaterThan(22);
});

test("a route stops at the city that its track enters", () => {
  expect(stopsOf(BOARD, { A1: "57/0", C1: "9/0", E1: "59/0" }, ["A1", "C1", "E1"])).toEqual([
    { hex: "A1", index: 0 },
    { hex: "E1", index: 1 },
  ]);
});

test("a past route is still drawn across a hex whose tile is gone", () => {
  const { path = "" } = routeSegments(BOARD, {}, ["A1", "C1", "E1"])[1] ?? {};

  expect(path).toMatch(/^M-?0.0 -43.3L-?0.0 43.3$/);
});

test("the box around a hex holds its corners and the margin", () => {
  expect(boxAround([{ row: 0, column: 2 }], 10)).toMatchObject({ x: 90, width: 120 });
});

test("a rounding error does not break a tie", () => {
  expect(best([1, 1.001, 0], (score) => score)).toBe(1);
});

test("each route goes to the first free train of its type", () => {
  const routes = ["3", "2"].map((train) => ({ train, hexes: [] }));

  expect(byTrain(["2", "2", "3"], routes)).toEqual([routes[1], undefined, routes[0]]);
});
