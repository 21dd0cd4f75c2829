import type { Schema } from "../api/types";

export type Tournament = Schema<"tournaments.v1.Tournament">;
export type Entrant = Schema<"tournaments.v1.Entrant">;
export type Table = Schema<"tournaments.v1.Table">;
export type Group = Schema<"tournaments.v1.Group">;
export type Line = Schema<"tournaments.v1.Line">;
export type TableResult = Schema<"tournaments.v1.TableResult">;
export type Regulations = Schema<"tournaments.v1.Regulations">;
export type Command = Schema<"tournaments.v1.CommandInput">;
export type CommandKind = Exclude<keyof Command, "reason">;
export type TieBreak = Exclude<Schema<"tournaments.v1.TieBreak">, "unspecified">;

/** A tournament as its page follows it. */
export interface LiveTournament {
  tournament: Tournament;
  /** The version at which each section last changed. A section reloads when its version does. */
  changed: Partial<Record<Schema<"tournaments.v1.Section"> | "anything", number>>;
  organising: boolean;
}
