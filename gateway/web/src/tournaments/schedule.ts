// What the regulations say is played in each round.
import type { Schema } from "../api/types";
import { roundsInAll } from "./terms";
import type { Regulations } from "./types";

export type TitleChoice = Schema<"tournaments.v1.TitleChoiceInput">;

/** The options that apply: a choice that has none takes the main title's, if it names that title. */
export function optionsOf(choice: TitleChoice, main: TitleChoice): TitleChoice["options"] {
  return choice.options ?? (choice.title === main.title ? main.options : undefined);
}

/** The list, started again as often as it takes to reach this length. */
export function cycled<Item>(items: readonly Item[], length: number): Item[] {
  return Array.from({ length }, (_, index) => items[index % items.length]).filter(
    (item) => item !== undefined,
  );
}

/** The title and options of each round, with any semifinals and the final. */
export function titlesByRound(regulations: Regulations): TitleChoice[] {
  const { title, titles } = regulations;
  return cycled<TitleChoice>(titles.length ? titles : [{ title }], roundsInAll(regulations)).map(
    (choice) => ({
      title: choice.title,
      options: optionsOf(choice, regulations),
    }),
  );
}
