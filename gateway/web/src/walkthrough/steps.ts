// The moves of the guided round. The learner has the first seat.
import type { Schema } from "../api/types";

export type Move = Schema<"game.v1.MoveInput">;
type RailMove = NonNullable<Move["rail"]>;

export const LEARNER = 0;
export const SEATS = 4;
export const OPTIONS = { rebellion: "open", rebellion_train: "4", bonus_share: "HBR" } as const;

const by = (seat: number, ...moves: RailMove[]): Move[] => moves.map((rail) => ({ seat, rail }));
const passes = (...seats: number[]) => seats.flatMap((seat) => by(seat, { pass_turn: {} }));
const buys = (seat: number, id: string, price: number) => by(seat, { bid: { private: id, price } });
const founds = (seat: number, corporation: string, par: number) => by(seat, { found: { corporation, par } });
const share = (seat: number, corporation: string) => by(seat, { buy_share: { corporation } });
const tile = (hex: string, id: string, rotation: number) => by(0, { lay_tile: { hex, tile: id, rotation } });
const TWO = { buy_train: { train: "2", price: 80 } };
const BUILT = { finish_building: {} };
const BOUGHT = { finish_buying: {} };

/** If a step begins with the learner's move, they make it. The rest of the step follows by itself. */
const MOVES = {
  welcome: [passes(0, 1), buys(2, "HB", 20), passes(3)],
  private: [buys(0, "SC", 50), passes(1), buys(2, "NWR", 80), buys(3, "TB", 140)],
  saving: [passes(0), buys(1, "CP", 180), founds(1, "CPR", 90), passes(2, 3)],
  found: [founds(0, "CNR", 76), share(1, "CPR"), share(2, "CNR"), share(3, "CNR")],
  share: [share(0, "CNR"), share(1, "CPR"), share(2, "CPR"), passes(3)],
  float: [share(0, "CNR"), share(1, "CPR"), passes(2, 3)],
  control: [share(0, "CNR"), passes(2, 3)],
  rival: [by(1, BUILT, TWO, TWO, TWO, TWO)],
  river: [tile("F8", "55", 0)],
  secondTile: [tile("E7", "8", 4)],
  train: [by(0, TWO)],
  secondTrain: [by(0, TWO)],
  phase: [by(0, { buy_train: { train: "3", price: 180 } })],
  enough: [by(0, BOUGHT, BOUGHT), passes(1, 2, 3)],
  quiet: [passes(0), by(1, BUILT, BOUGHT)],
  city: [tile("G7", "57", 0), by(0, BUILT)],
  station: [by(0, { place_token: { hex: "G7", neutral: false } })],
  run: [by(0, { run_trains: {} })],
  dividend: [by(0, { declare_dividend: { pay_out: true } })],
  end: [],
} satisfies Record<string, Move[][]>;

export interface Step {
  id: keyof typeof MOVES;
  moves: Move[];
  /** How many moves are made before it. */
  start: number;
}

export const STEPS: Step[] = Object.entries(MOVES).map(([id, moves], index, all) => ({
  id: id as Step["id"],
  moves: moves.flat(),
  start: all.slice(0, index).flatMap(([, before]) => before.flat()).length,
}));

/** Whether `move` has every field of `wanted`. It may have more. */
export function matches(wanted: unknown, move: unknown): boolean {
  if (typeof wanted !== "object" || wanted === null) return wanted === move;
  if (typeof move !== "object" || move === null) return false;
  return Object.entries(wanted).every(([field, value]) => matches(value, Reflect.get(move, field)));
}
