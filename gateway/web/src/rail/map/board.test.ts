import { expect, test } from "vitest";
import { BOARD, partial } from "../../testing/fixtures";
import { costOn, faceOf, type Hex, layoutOf, type Printed, routeSegments, stopsOf } from "./board";
import { best, boxAround, centreOf, curvePath, distance, towards, xy } from "./geometry";
import { edgesOf, type Face, layOut } from "./layout";
import { coordinatesOf } from "./MapMarkings";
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
  expect(stopsOf(BOARD, { A1: "57/0", C1: "9/0", E1: "59/0" }, { hexes: ["A1", "C1", "E1"] })).toEqual([
    { hex: "A1", index: 0 },
    { hex: "E1", index: 1 },
  ]);
});

test("a past route is still drawn across a hex whose tile is gone", () => {
  const { path = "" } = routeSegments(BOARD, {}, { hexes: ["A1", "C1", "E1"] })[1] ?? {};

  expect(path).toMatch(/^M-?0.0 -43.3L-?0.0 43.3$/);
});

test("the box around a hex holds its corners and the margin", () => {
  expect(boxAround({}, [{ row: 0, column: 2 }], 10)).toMatchObject({ x: 90, width: 120 });
  expect(boxAround({ pointy: true }, [{ row: 2, column: 0 }], 10)).toMatchObject({ y: 90, height: 120 });
});

test("on a pointy map, track ends halfway to the next hex's centre", () => {
  const pointy = { ...BOARD, pointy: true };
  const southWest = centreOf(pointy, { row: 1, column: -1 });

  const [piece] = layoutOf(pointy, { ...(BOARD.hexes[1] as Hex) }, "9/0").face.track;

  expect(piece?.from_edge).toBe(0);
  expect(piece?.curve.points.map(xy)[0]).toBe(xy({ x: southWest.x / 2, y: southWest.y / 2 }));
});

test("a route that takes a bypass does not call at the stop beside it", () => {
  const [tiles, hexes] = [{ A1: "57/0", C1: "57/0", E1: "57/0" }, ["A1", "C1", "E1"]];

  expect(stopsOf(BOARD, tiles, { hexes }).map(({ hex }) => hex)).toEqual(hexes);
  expect(stopsOf(BOARD, tiles, { hexes, bypassed: ["C1"] }).map(({ hex }) => hex)).toEqual(["A1", "E1"]);
});

test("the three slots of a city touch one another, and stay within the hex", () => {
  const { stops, ...rest } = face("14/0");
  const circles =
    layOut({ ...rest, stops: stops.map((stop) => ({ ...stop, slots: 3 })) }).stops[0]?.circles ?? [];

  const gaps = circles.map((circle, index) => distance(circle, circles.at(index - 1) ?? circle));
  expect(gaps.map(Math.round)).toEqual([26, 26, 26]);
  expect(Math.max(...circles.map(({ x, y }) => Math.hypot(x, y)))).toBeLessThan(20);
});

test("a laid tile's own cost takes the place of the terrain's", () => {
  const hex = partial<Hex>({ terrain_cost: 120 });
  const printed = { ...BOARD, tiles: [{ id: "9", copies: 1, face: { ...face("9/0"), terrain_cost: 80 } }] };

  expect([costOn(printed, hex, undefined), costOn(printed, hex, "9/0")]).toEqual([120, 80]);
});

test.each([
  { ids: ["A1", "A3", "C1"], onTheLeft: ["A", "C"] },
  { ids: ["A1", "C1", "A3"], onTheLeft: ["1", "3"] },
])("the margin names the rows $onTheLeft", ({ ids: [corner, right, below], onTheLeft }) => {
  const hexes = [
    { id: corner, row: 0, column: 0 },
    { id: right, row: 0, column: 2 },
    { id: below, row: 2, column: 0 },
  ];

  const labels = coordinatesOf(partial<Printed>({ hexes }));

  expect(labels.filter(({ x }) => x < 0).map(({ text }) => text)).toEqual(onTheLeft);
});

test("a rounding error does not break a tie", () => {
  expect(best([1, 1.001, 0], (score) => score)).toBe(1);
});

test("each route goes to the first free train of its type", () => {
  const routes = ["3", "2"].map((train) => ({ train, hexes: [] }));

  expect(byTrain(["2", "2", "3"], routes)).toEqual([routes[1], undefined, routes[0]]);
});
