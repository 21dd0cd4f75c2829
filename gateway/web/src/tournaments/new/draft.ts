// Regulations while they are edited. A draft keeps values that its format has no use for, so that a change of mind
// loses nothing. They are left out when it is sent.
import type { Schema } from "../../api/types";
import { seatsFor, titleOf, titleOrFirst } from "../../titles";
import { cycled, type TitleChoice, titlesByRound } from "../schedule";
import { SWITCHES, TIE_BREAKS } from "../terms";
import type { Regulations } from "../types";

type Input = Schema<"tournaments.v1.RegulationsInput">;

export interface Draft extends Omit<Input, "place_points" | "divisions" | "titles"> {
  format: Regulations["format"];
  scoring: Regulations["scoring"];
  table_size: number;
  semifinals: number;
  tie_breaks: Regulations["tie_breaks"];
  /** The points for each place, as typed. */
  points: string[];
  /** One on each line, as typed. */
  divisions: string;
  /** Absent for one title throughout. The last two stand apart, so that more heats do not shift them. */
  titles?: { rounds: TitleChoice[]; semifinals?: TitleChoice; final?: TitleChoice };
}

export interface FieldsProps {
  draft: Draft;
  onChange(change: Partial<Draft>): void;
}

const MAX_SEATS = 12;
export const MAX_GROUP_SIZE = 24;

const defaultPoints = (seats: number) =>
  Array.from({ length: seats }, (_, place) => String([5, 3, 2, 1][place] ?? 0));

const STARTING_POINTS = {
  open: {},
  season: {
    format: "groups",
    rounds: 4,
    scoring: "share_of_winner",
    promote: 2,
    relegate: 2,
    review_pairings: true,
    clock: { correspondence: { hours_per_move: 24 } },
  },
  convention: {
    format: "heats",
    semifinals: 4,
    best_results: 2,
    review_pairings: true,
    dispute_seconds: 600,
    titles: { rounds: [] },
  },
} satisfies Record<string, Partial<Draft>>;

export type StartingPoint = keyof typeof STARTING_POINTS;

/** A new draft, which keeps the name, the title and the start of an earlier one. */
export function newDraft(point: StartingPoint, earlier?: Draft): Draft {
  const plain: Draft = {
    name: earlier?.name ?? "",
    title: earlier?.title ?? titleOrFirst().id,
    options: earlier?.options,
    starts_at: earlier?.starts_at,
    format: "swiss",
    rounds: 3,
    table_size: 4,
    semifinals: 0,
    call_reserves: true,
    divisions: "",
    scoring: "place",
    points: defaultPoints(4),
    tie_breaks: TIE_BREAKS,
    clock: { live: { bank_seconds: 3600, increment_seconds: 10 } },
  };
  return changed(plain, STARTING_POINTS[point]);
}

export function draftOf(regulations: Regulations): Draft {
  const { place_points, divisions, titles, clock, ...rest } = regulations;
  const { format, rounds, semifinals, table_size } = regulations;
  const byRound = titlesByRound(regulations);
  return {
    ...rest,
    call_reserves: format !== "heats" || rest.call_reserves,
    clock: clock?.on_timeout === "unspecified" ? { ...clock, on_timeout: undefined } : clock,
    points: place_points.length ? place_points.map(String) : defaultPoints(table_size),
    divisions: divisions.join("\n"),
    titles: titles.length
      ? {
          rounds: byRound.slice(0, rounds),
          semifinals: semifinals ? byRound[rounds] : undefined,
          final: format === "heats" ? byRound.at(-1) : undefined,
        }
      : undefined,
  };
}

/** The draft after a change, with every number brought within what the others allow. */
export function changed(before: Draft, change: Partial<Draft>): Draft {
  const draft = { ...before, ...change };
  const played = choices(draft);
  // The main title limits the size of a table, so it must not stay behind once no round has it.
  if (change.titles && played[0] && !played.some(({ title }) => title === draft.title))
    Object.assign(draft, { title: played[0].title, options: undefined });
  for (const title of titlesOf(draft)) draft.table_size = seatsFor(title, draft.table_size);
  if (draft.table_size !== before.table_size) draft.points = defaultPoints(draft.table_size);
  draft.semifinals = Math.min(draft.semifinals, draft.table_size);
  draft.group_size &&= Math.max(draft.group_size, draft.table_size);
  draft.promote &&= Math.min(draft.promote, groupSize(draft));
  draft.relegate &&= Math.min(draft.relegate, groupSize(draft) - (draft.promote ?? 0));
  return draft;
}

export const groupSize = (draft: Draft) => draft.group_size || 2 * draft.table_size - 1;

/** 0, which is all, unless some result would be dropped. */
export const bestResults = ({ best_results = 0, rounds }: Draft) =>
  best_results < rounds ? best_results : 0;

/** The choice for each round, any semifinals and the final. None if there is one title throughout. */
export function choices({ titles, title, format, rounds, semifinals }: Draft): TitleChoice[] {
  if (!titles) return [];
  const main = { title };
  const list = cycled<TitleChoice>(titles.rounds.length ? titles.rounds : [main], rounds);
  if (format !== "heats") return list;
  return [...list, ...(semifinals ? [titles.semifinals ?? main] : []), titles.final ?? main];
}

/** The draft's `titles`, with another choice at this index of `choices`. */
export function withChoice(draft: Draft, index: number, choice: TitleChoice): Draft["titles"] {
  const list = choices(draft).with(index, choice);
  const last = index === list.length - 1 ? "final" : "semifinals";
  return {
    ...draft.titles,
    rounds: list.slice(0, draft.rounds),
    ...(index >= draft.rounds && { [last]: choice }),
  };
}

function titlesOf(draft: Draft) {
  return [draft, ...choices(draft)].flatMap(({ title }) => titleOf(title) ?? []);
}

/** The fewest and the most seats that every title allows. */
export function seatRange(draft: Draft): [number, number] {
  const titles = titlesOf(draft);
  return [
    Math.max(2, ...titles.map((title) => title.fewest_seats)),
    Math.min(MAX_SEATS, ...titles.map((title) => title.most_seats)),
  ];
}

/** Whether a switch can work with the draft's format. */
export function offers({ format }: Draft, name: (typeof SWITCHES)[number]): boolean {
  if (name === "late_entry") return format !== "league" && format !== "groups";
  return name !== "same_set_up" || format !== "groups";
}

export function regulationsOf(draft: Draft): Input {
  const { points, divisions, group_size, promote, relegate, semifinals, call_reserves, ...common } = draft;
  const { format, clock } = draft;
  const titles = choices(draft);
  return {
    ...common,
    ...Object.fromEntries(SWITCHES.map((name) => [name, offers(draft, name) && draft[name]])),
    ...(format === "heats" && { semifinals, call_reserves }),
    ...(format === "groups" && {
      group_size,
      promote,
      relegate,
      divisions: divisions.split("\n").flatMap((line) => line.trim() || []),
    }),
    titles: titles.some(({ title, options }) => title !== draft.title || options) ? titles : [],
    place_points: draft.scoring === "place" ? points.map(Number) : [],
    best_results: bestResults(draft),
    clock: clock?.live
      ? { ...clock, live: { ...clock.live, bank_seconds: Math.round(clock.live.bank_seconds ?? 0) } }
      : clock,
  };
}
