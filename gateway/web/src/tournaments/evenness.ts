// How even a group's schedule is, in plain words.
import { catalogue } from "../i18n/catalogue";
import type { Group } from "./types";

const t = catalogue({
  once: ["once", "uma vez"],
  twice: ["twice", "duas vezes"],
  times: ["{count} times", "{count} vezes"],
  equal: ["Every pair meets {times}", "Cada par defronta-se {times}"],
  range: ["Pairs meet {fewest} to {most} times", "Os pares defrontam-se {fewest} a {most} vezes"],
  unmet: [
    "Some pairs never meet, none meets more than {times}",
    "Alguns pares nunca se defrontam, nenhum o faz mais de {times}",
  ],
  each_seat: ["everybody has each seat {times}", "todos ocupam cada lugar {times}"],
  no_repeat: ["nobody has the same seat twice", "ninguém repete o lugar"],
  repeats: ["nobody has the same seat more than {times}", "ninguém ocupa o mesmo lugar mais de {times}"],
  both: ["{pairs}, and {seats}.", "{pairs}, e {seats}."],
  table: ["{size} entrants, 1 table of {seats}", "{size} inscritos, 1 mesa de {seats}"],
  tables: ["{size} entrants, {tables} tables of {seats}", "{size} inscritos, {tables} mesas de {seats}"],
  between: ["{fewest} to {most}", "{fewest} a {most}"],
});

const times = (count: number) => t(count === 1 ? "once" : count === 2 ? "twice" : "times", { count });

export function evenness(group: Group): string {
  const { fewest_meetings: fewest, most_meetings: most, most_in_one_seat: inOneSeat } = group;
  const pairs = fewest === most ? "equal" : fewest ? "range" : "unmet";
  const seats = group.perfect ? "each_seat" : inOneSeat === 1 ? "no_repeat" : "repeats";
  return t("both", {
    pairs: t(pairs, { fewest, most, times: times(most) }),
    seats: t(seats, { times: times(inOneSeat) }),
  });
}

export function groupShape({ size, tables, smallest_table: fewest, largest_table: most }: Group): string {
  const seats = fewest === most ? most : t("between", { fewest, most });
  return t(tables === 1 ? "table" : "tables", { size, tables, seats });
}
