// The script of the guided round. It is a title's data, which the gateway serves. The learner has the first seat.
import { Refusal } from "../api/client";
import type { Schema } from "../api/types";
import type { Language } from "../i18n/catalogue";

export type Move = Schema<"game.v1.MoveInput">;

export const LEARNER = 0;

/** By language. */
export type Text = { en: string } & Partial<Record<Language, string>>;

export interface Step {
  heading: Text;
  why: Text;
  task: Text;
  /** If the first is the learner's, they make it. The rest follow by themselves. */
  moves: Move[];
}

export interface Script {
  title: string;
  seats: number;
  /** They must leave nothing to chance that the steps depend on. */
  options: Schema<"game.v1.OptionsInput">;
  steps: Step[];
}

export async function loadScript(): Promise<Script> {
  const response = await fetch("/web/walkthrough.json").catch(() => undefined);
  if (!response?.ok) throw new Refusal(await response?.json().catch(() => undefined));
  return response.json();
}

/** For each step, how many moves are made before it. */
export const startsOf = (steps: readonly Step[]): number[] =>
  steps.map((_, index) => steps.slice(0, index).flatMap((step) => step.moves).length);

/** Whether `move` has every field of `wanted`. It may have more. */
export function matches(wanted: unknown, move: unknown): boolean {
  if (typeof wanted !== "object" || wanted === null) return wanted === move;
  if (typeof move !== "object" || move === null) return false;
  return Object.entries(wanted).every(([field, value]) => matches(value, Reflect.get(move, field)));
}
