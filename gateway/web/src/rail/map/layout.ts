// Lays out one tile or printed hex around its centre: the server's track and stops, and text wherever there is room.
import type { Schema } from "../../api/types";
import {
  best,
  type Curve,
  curvePath,
  distance,
  EDGES,
  ORIGIN,
  type Point,
  rotateCurve,
  rotatePoint,
  SLOT_RADIUS,
  towards,
  xy,
} from "./geometry";

export type Face = Schema<"rail.v1.PrintedFace">;
type Stop = Schema<"rail.v1.PrintedStop">;

export interface PlacedStop extends Stop {
  /** The direction of the track through it, in degrees. */
  heading: number;
  circles: Point[];
  /** By edge, the path from there to the stop. */
  paths: Map<number, string>;
}

export interface Layout {
  face: Face;
  stops: PlacedStop[];
  /** All track but the spikes of off-board areas, as one path for each line that may cross another. */
  tracks: string[];
  revenues: { at: Point; value: number }[];
  names: { at: Point; text: string }[];
  label?: Point;
}

// Between the river costs on the slanting edges and on the level one.
const NAME_LINE = 31;
const NAME_HEIGHT = 10;
/** A route into an off-board area ends this far from the centre, clear of the revenues. */
const OFFBOARD_STUB_END = 19.5;
const LABEL_POSITIONS = [4.5, 1.5, 3.5, 2.5, 5.5, 0.5, 4, 2, 5, 1, 3, 0].flatMap((edge) =>
  (edge % 1 ? [38, 26] : [29]).map((length) => towards(edge, length)),
);
const clearance = (point: Point, others: Point[]) => Math.min(99, ...others.map((o) => distance(point, o)));

export function rotated(face: Face, rotation: number): Face {
  const turn = (edge: number) => (edge + rotation) % 6;
  return {
    ...face,
    stops: face.stops.map((stop) => ({
      ...stop,
      edges: stop.edges.map(turn),
      centre: rotatePoint(stop.centre, rotation),
      legs: stop.legs.map((leg) => rotateCurve(leg, rotation)),
    })),
    track: face.track.map(({ from_edge, to_edge, curve }) => ({
      from_edge: turn(from_edge),
      to_edge: turn(to_edge),
      curve: rotateCurve(curve, rotation),
    })),
  };
}

export function edgesOf(face: Face): number[] {
  return [
    ...face.stops.flatMap((stop) => stop.edges),
    ...face.track.flatMap((p) => [p.from_edge, p.to_edge]),
  ];
}

function place(stop: Stop): PlacedStop {
  const { centre, edges, legs, slots, kind } = stop;
  const [before, after] = legs.map((leg) => leg.points.at(-2));
  const passedThrough = before && after && legs.length === 2;
  const heading = passedThrough ? (Math.atan2(after.y - before.y, after.x - before.x) * 180) / Math.PI : 0;
  const stub = (edge: number) => `M${xy(towards(edge))}L${xy(towards(edge, OFFBOARD_STUB_END))}`;
  const paths = new Map(
    edges.map((edge, index) => [edge, kind === "offboard" ? stub(edge) : curvePath(legs[index] as Curve)]),
  );
  const circles = Array.from({ length: slots }, (_, slot) => ({
    x: centre.x + (2 * slot + 1 - slots) * SLOT_RADIUS,
    y: centre.y,
  }));
  return { ...stop, heading, paths, circles };
}

/** Names, revenues and the label are placed in that order, each where most room is left. */
export function layOut(face: Face, name = "", rivers: readonly number[] = []): Layout {
  const stops = face.stops.map(place);
  const plain = face.track.map((piece) => piece.curve);
  const legs = stops.flatMap((stop) => stop.legs);
  const taken = [...plain, ...legs].flatMap((curve) => curve.points);
  for (const { x, y } of stops.flatMap((stop) => (stop.slots ? stop.circles : stop.centre))) {
    taken.push(...EDGES.map((e) => ({ x: x + towards(e, 10).x, y: y + towards(e, 10).y })));
  }

  taken.push(...EDGES.filter((edge) => rivers[edge]).map((edge) => towards(edge, 38)));

  const across = (y: number) => [-24, -12, 0, 12, 24].map((x) => ({ x, y }));
  const room = (y: number) =>
    across(y).reduce((sum, point) => sum + Math.min(12, clearance(point, taken)), 0);
  const names = (name ? name.split(" & ") : []).flatMap((text, index, all) => {
    const y = all.length > 1 ? (index ? NAME_LINE : -NAME_LINE) : best([-NAME_LINE, NAME_LINE], room);
    taken.push(...across(y));
    // A long name would run into the costs on the slanting edges, so it takes two lines where no track is.
    const hemmedIn = (y < 0 ? [2, 4] : [1, 5]).some((edge) => rivers[edge]);
    const rows = hemmedIn && !legs.length && text.length > 11 ? text.split(/ (.*)/, 2) : [text];
    const top = y < 0 ? y : y - NAME_HEIGHT * (rows.length - 1);
    return rows.map((row, line) => ({ text: row, at: { x: 0, y: top + NAME_HEIGHT * line } }));
  });

  function placeLabel(near: Point): Point {
    const at = best(
      LABEL_POSITIONS,
      (point) => Math.min(16, clearance(point, taken)) - distance(point, near) / 20,
    );
    taken.push(at, { x: at.x - 5, y: at.y }, { x: at.x + 5, y: at.y });
    return at;
  }
  const onBoard = stops.filter((stop) => stop.kind !== "offboard");
  // Two stops that pay the same share one figure.
  const revenues = onBoard
    .filter((stop, index) => stop.revenue && stop.revenue !== onBoard[index - 1]?.revenue)
    .map((stop) => ({ value: stop.revenue, at: placeLabel(stop.centre) }));
  const tracks = onBoard.map((stop) => [...stop.paths.values()].join("")).filter(Boolean);
  if (plain.length) tracks.push(plain.map(curvePath).join(""));
  return { face, stops, tracks, revenues, names, label: face.label ? placeLabel(ORIGIN) : undefined };
}
