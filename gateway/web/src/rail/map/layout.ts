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
  tilt: number;
  stops: PlacedStop[];
  /** All track but the spikes of off-board areas, as one path for each line that may cross another. */
  tracks: string[];
  revenues: { at: Point; stop: Stop }[];
  names: { at: Point; text: string }[];
  label?: Point;
  /** Where the price of the next tile goes. With `roomy`, there is space for a picture of the terrain too. */
  cost?: { at: Point; roomy: boolean };
  /** Where the mark of a private that blocks the hex goes. */
  claim?: Point;
}

/** What a face's hex adds to it. */
export interface Setting {
  tilt?: number;
  name?: string;
  rivers?: readonly number[];
  costly?: boolean;
  claimed?: boolean;
}

// Between the river costs on the slanting edges and on the level one.
const NAME_LINE = 31;
const NAME_HEIGHT = 10;
/** A route into an off-board area ends this far from the centre, clear of the revenues. */
const OFFBOARD_STUB_END = 19.5;
const TERRAIN_LINE = 25;
const labelPositions = (tilt: number) =>
  [4.5, 1.5, 3.5, 2.5, 5.5, 0.5, 4, 2, 5, 1, 3, 0].flatMap((edge) =>
    (edge % 1 ? [38, 26] : [29]).map((length) => towards(edge + tilt, length)),
  );
const clearance = (point: Point, others: Point[]) => Math.min(99, ...others.map((o) => distance(point, o)));

/** Turns a face by sixths of a turn. A tilt, which is less than one, turns the drawing and renumbers no edge. */
export function rotated(face: Face, rotation: number): Face {
  const turn = (edge: number) => (edge + Math.floor(rotation)) % 6;
  return {
    ...face,
    stops: face.stops.map((stop) => ({
      ...stop,
      edges: stop.edges.map(turn),
      // Stops without track stay side by side.
      centre: stop.edges.length ? rotatePoint(stop.centre, rotation) : stop.centre,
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

/** The circles of a city: in a row, along the hex's rim if the city is off centre, or from three up in a ring. */
function circlesOf({ centre, slots, edges }: Stop): Point[] {
  const out = distance(centre, ORIGIN);
  const along = out > 1 && edges.length ? { x: -centre.y / out, y: centre.x / out } : { x: 1, y: 0 };
  return Array.from({ length: slots }, (_, slot) => {
    const step = (2 * slot + 1 - slots) * SLOT_RADIUS;
    const { x, y } =
      slots > 2
        ? towards(3 + (6 * slot) / slots, SLOT_RADIUS / Math.sin(Math.PI / slots))
        : { x: step * along.x, y: step * along.y };
    return { x: centre.x + x, y: centre.y + y };
  });
}

function place(stop: Stop, tilt: number): PlacedStop {
  const { edges, legs, kind } = stop;
  const [before, after] = legs.map((leg) => leg.points.at(-2));
  const passedThrough = before && after && legs.length === 2;
  const heading = passedThrough ? (Math.atan2(after.y - before.y, after.x - before.x) * 180) / Math.PI : 0;
  const stub = (edge: number) =>
    `M${xy(towards(edge + tilt))}L${xy(towards(edge + tilt, OFFBOARD_STUB_END))}`;
  const paths = new Map(
    edges.map((edge, index) => [edge, kind === "offboard" ? stub(edge) : curvePath(legs[index] as Curve)]),
  );
  return { ...stop, heading, paths, circles: circlesOf(stop) };
}

/** Names, revenues, the cost, the label and a claim are placed in that order, each where most room is left. */
export function layOut(
  flat: Face,
  { tilt = 0, name = "", rivers = [], costly, claimed }: Setting = {},
): Layout {
  const face = rotated(flat, tilt);
  const stops = face.stops.map((stop) => place(stop, tilt));
  const plain = face.track.map((piece) => piece.curve);
  const curves = [...plain, ...stops.flatMap((stop) => stop.legs)];
  const taken = curves.flatMap((curve) => curve.points);
  for (const { x, y } of stops.flatMap((stop) => (stop.slots ? stop.circles : stop.centre))) {
    taken.push(...EDGES.map((e) => ({ x: x + towards(e, 10).x, y: y + towards(e, 10).y })));
  }

  taken.push(...EDGES.filter((edge) => rivers[edge]).map((edge) => towards(edge + tilt, 38)));

  const across = (y: number, middle = 0) => [-24, -12, 0, 12, 24].map((x) => ({ x: middle + x, y }));
  const room = (y: number, middle = 0) =>
    across(y, middle).reduce((sum, point) => sum + Math.min(12, clearance(point, taken)), 0);
  const roomy = curves.length === 0;
  const places = name ? name.split(" & ") : [];
  // Two stops have a name each, above and below, unless the terrain needs the room below.
  const apart = places.length === 2 && stops.length > 1 && !(costly && roomy);
  const names = (apart ? places.map((text) => [text]) : name ? [places] : []).flatMap((lines, index) => {
    const y = apart ? (index ? NAME_LINE : -NAME_LINE) : best([-NAME_LINE, NAME_LINE], room);
    // A long name would run into the costs on the slanting edges, so it takes two lines where no track is.
    const hemmedIn = roomy && (y < 0 ? [2, 4] : [1, 5]).some((edge) => rivers[edge]);
    const longest = hemmedIn ? 11 : lines.length > 1 || apart ? Number.POSITIVE_INFINITY : 13;
    const rows = lines.flatMap((text) => (text.length > longest ? text.split(/ (.*)/, 2) : text));
    // A pointy hex's track crosses the name's line near one end, so the name gives way sideways.
    const x = tilt && !roomy ? best([0, -13, 13], (middle) => room(y, middle) - Math.abs(middle) / 4) : 0;
    const top = y < 0 ? y : y - NAME_HEIGHT * (rows.length - 1);
    return rows.map((text, line) => {
      taken.push(...across(top + NAME_HEIGHT * line, x));
      return { text, at: { x, y: top + NAME_HEIGHT * line } };
    });
  });

  function placeLabel(near: Point): Point {
    const at = best(
      labelPositions(tilt),
      (point) => Math.min(16, clearance(point, taken)) - distance(point, near) / 20,
    );
    taken.push(at, { x: at.x - 5, y: at.y }, { x: at.x + 5, y: at.y });
    return at;
  }
  function placeCost(): Point {
    if (!roomy) return placeLabel(ORIGIN);
    const y = stops.length ? best([TERRAIN_LINE, -TERRAIN_LINE], room) : 0;
    taken.push(...across(y));
    return { x: 0, y };
  }
  const onBoard = stops.filter((stop) => stop.kind !== "offboard");
  // Two stops that pay the same share one figure.
  const revenues = onBoard
    .filter((stop, index) => stop.revenue && stop.revenue !== onBoard[index - 1]?.revenue)
    .map((stop) => ({ stop, at: placeLabel(stop.centre) }));
  const cost = costly ? { at: placeCost(), roomy } : undefined;
  const label = face.label ? placeLabel(ORIGIN) : undefined;
  const claim = claimed ? placeLabel({ x: 30, y: 0 }) : undefined;
  const tracks = onBoard.map((stop) => [...stop.paths.values()].join("")).filter(Boolean);
  if (plain.length) tracks.push(plain.map(curvePath).join(""));
  return { face, tilt, stops, tracks, revenues, names, label, cost, claim };
}
