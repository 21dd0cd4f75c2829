// Groups the log into rounds and weights its lines, by phrase key. A key not listed here gives a plain line.
import type { Fact } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import type { Moment } from "./moments";

const t = catalogue({
  start: ["The start", "O início"],
  "log.stock_round": ["Stock round {number}", "Ronda de bolsa {number}"],
  "log.operating_round": [
    "Operating round {stock_round}.{number}",
    "Ronda de operações {stock_round}.{number}",
  ],
  "log.civ.round": ["Round {round}", "Ronda {round}"],
});

const keys = (words: string) => new Set(words.split(/\s+/).map((word) => `log.${word}`));

/** Lines that only announce the next step or turn, and are hidden by default. */
const ROUTINE = keys(`auction_turn stock_turn stock_turn_over may_build may_run may_buy track_finished
  token_finished trains_finished turn_over operating_round operating_round_over game_created
  civ.resolved civ.round`);
const MINOR = keys("paid paid_bank starting_cash sale_proceeds dividend income kept price");
const MAJOR = keys("turn civ.turn phase bankrupt end_bank end_bankrupt end_manual end_market");

export function weightOf({ phrase, milestone }: Fact): "routine" | "minor" | "major" | "aside" | "plain" {
  if (ROUTINE.has(phrase.key)) return "routine";
  if (milestone) return "aside";
  return MINOR.has(phrase.key) ? "minor" : MAJOR.has(phrase.key) ? "major" : "plain";
}

/** The line that best says what a move was. */
export function mainFact({ facts }: Moment): Fact | undefined {
  return facts.find((fact) => weightOf(fact) === "plain") ?? facts[0];
}

export interface Round {
  heading: string;
  /** One entry for each moment. A moment in which a round ends has an entry in both rounds. */
  entries: { index: number; facts: Fact[] }[];
}

function headingOf({ phrase: { key, arguments: given } }: Fact): string | undefined {
  if (key !== "log.stock_round" && key !== "log.operating_round" && key !== "log.civ.round") return;
  return t(key, Object.fromEntries(given.map(({ name, number, text }) => [name, number ?? text ?? ""])));
}

export function roundsOf(moments: readonly Moment[], withRoutine: boolean): Round[] {
  let round: Round = { heading: t("start"), entries: [] };
  const rounds = [round];
  moments.forEach(({ facts }, index) => {
    for (const fact of facts) {
      const heading = headingOf(fact);
      if (heading) {
        round = { heading, entries: [] };
        rounds.push(round);
      }
      if (!fact.text || (!withRoutine && weightOf(fact) === "routine")) continue;
      if (round.entries.at(-1)?.index !== index) round.entries.push({ index, facts: [] });
      round.entries.at(-1)?.facts.push(fact);
    }
  });
  return rounds;
}
