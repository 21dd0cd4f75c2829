// Where the track, stops and labels of one face are drawn, around the centre of its hex.
import type { Schema } from "../../api/types";
import {
  APOTHEM,
  best,
  between,
  distance,
  EDGES,
  type Line,
  ORIGIN,
  type Point,
  SLOT_RADIUS,
  straight,
  towards,
} from "./geometry";

export type Face = Schema<"rail.v1.PrintedFace">;
type Stop = Schema<"rail.v1.PrintedStop">;

export interface PlacedStop extends Stop {
  at: Point;
  /** The direction of the track through it, in degrees. */
  heading: number;
  circles: Point[];
  /** By edge, the path from there to the stop. */
  legs: Map<number, string>;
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
const PARTS = [0, 0.12, 0.25, 0.37, 0.5, 0.63, 0.75, 0.88, 1];
const LABEL_POSITIONS = [4.5, 1.5, 3.5, 2.5, 5.5, 0.5, 4, 2, 5, 1, 3, 0].flatMap((edge) =>
  (edge % 1 ? [38, 26] : [29]).map((length) => towards(edge, length)),
);
const samples = (line: Line) => PARTS.map(line.at);
const clearance = (point: Point, others: Point[]) => Math.min(99, ...others.map((o) => distance(point, o)));

export function rotated(face: Face, rotation: number): Face {
  const turn = (edge: number) => (edge + rotation) % 6;
  return {
    ...face,
    stops: face.stops.map((stop) => ({ ...stop, edges: stop.edges.map(turn) })),
    track: face.track.map((piece) => ({ from_edge: turn(piece.from_edge), to_edge: turn(piece.to_edge) })),
  };
}

export function edgesOf(face: Face): number[] {
  return [
    ...face.stops.flatMap((stop) => stop.edges),
    ...face.track.flatMap((p) => [p.from_edge, p.to_edge]),
  ];
}

/** The arc that a stop sits on. A city that has its hex to itself is a hub with spokes instead. */
function arcOf(stop: Stop, face: Face): Line | undefined {
  const [first, second, third] = stop.edges;
  if (first === undefined || second === undefined || third !== undefined) return undefined;
  return stop.kind === "town" || face.stops.length > 1 ? between(first, second) : undefined;
}

/** How far along its arc each of two stops sits: clear of the other, and of the other's track. */
function partsAlong(face: Face): number[] {
  const [one, other] = face.stops.map((stop) => arcOf(stop, face));
  if (!one || !other) return [];
  const parts = [0.5, 0.7, 0.3, 0.78, 0.22];
  return best(
    parts.flatMap((first) => parts.map((second) => [first, second] as [number, number])),
    ([first, second]) =>
      Math.min(34, distance(one.at(first), other.at(second))) +
      Math.min(20, clearance(one.at(first), samples(other))) +
      Math.min(20, clearance(other.at(second), samples(one))),
  );
}

function place(stop: Stop, index: number, face: Face): PlacedStop {
  const arc = arcOf(stop, face);
  const [first, second] = stop.edges;
  if (arc && first !== undefined && second !== undefined) {
    const part = partsAlong(face)[index] ?? 0.5;
    const [at, ahead] = [arc.at(part), arc.at(part + 0.01)];
    const heading = (Math.atan2(ahead.y - at.y, ahead.x - at.x) * 180) / Math.PI;
    const legs = new Map([
      [first, arc.path(0, part)],
      [second, arc.path(1, part)],
    ]);
    return { ...stop, at, heading, legs, circles: stop.slots ? [at] : [] };
  }
  // Two stops without track stand side by side, and leave the right corner to a label.
  const inRow = { x: (index ? 15 : -15) - (face.label ? 8 : 0), y: 0 };
  const aside = first === undefined ? inRow : towards(first, 0.5 * APOTHEM);
  const at = face.stops.length > 1 ? aside : ORIGIN;
  const reach = stop.kind === "offboard" ? 0.55 : 1;
  const legs = new Map(stop.edges.map((edge) => [edge, straight(towards(edge), at).path(0, reach)]));
  const circles = Array.from({ length: stop.slots }, (_, slot) => ({
    x: at.x + (2 * slot + 1 - stop.slots) * SLOT_RADIUS,
    y: at.y,
  }));
  return { ...stop, at, heading: 0, legs, circles };
}

/** Labels go, one after another, wherever most room is left. */
export function layOut(face: Face, name = "", rivers: readonly number[] = []): Layout {
  const stops = face.stops.map((stop, index) => place(stop, index, face));
  const plain = face.track.map((piece) => between(piece.from_edge, piece.to_edge));
  const lines = face.stops.flatMap(
    (stop, index) =>
      arcOf(stop, face) ?? stop.edges.map((e) => straight(towards(e), stops[index]?.at ?? ORIGIN)),
  );
  const taken = [...plain, ...lines].flatMap(samples);
  for (const { x, y } of stops.flatMap((stop) => (stop.slots ? stop.circles : stop.at))) {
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
    const rows = hemmedIn && !lines.length && text.length > 11 ? text.split(/ (.*)/, 2) : [text];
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
    .map((stop) => ({ value: stop.revenue, at: placeLabel(stop.at) }));
  const tracks = onBoard.map((stop) => [...stop.legs.values()].join("")).filter(Boolean);
  if (plain.length) tracks.push(plain.map((line) => line.path()).join(""));
  return { face, stops, tracks, revenues, names, label: face.label ? placeLabel(ORIGIN) : undefined };
}
