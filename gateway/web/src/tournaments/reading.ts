// Reads of a tournament's tables, groups and standings: a page at a time, or whole.
import { api, unwrap } from "../api/client";
import type { Group, Line, Table } from "./types";

interface Page {
  after?: number;
  limit?: number;
}
export interface Scope {
  division?: string;
  group?: number;
}

const LARGEST_PAGE = 1000;
const STANDINGS_ATTEMPTS = 3;

export function readTables(id: string, round: number, query: Page & { entrant?: string; group?: number }) {
  return unwrap(api.GET("/v1/tournaments/{id}/rounds/{round}", { params: { path: { id, round }, query } }));
}

export function readStandings(id: string, query: Page & Scope & { entrant?: string }) {
  return unwrap(api.GET("/v1/tournaments/{id}/standings", { params: { path: { id }, query } }));
}

async function allPages<T extends { has_more: boolean }>(read: (page: Page) => Promise<T>): Promise<T[]> {
  const pages: T[] = [];
  do pages.push(await read({ after: pages.length * LARGEST_PAGE, limit: LARGEST_PAGE }));
  while (pages.at(-1)?.has_more);
  return pages;
}

/** The numbers from 1 to `last`. */
export const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);

export async function allTables(
  id: string,
  rounds: readonly number[],
  query: { entrant?: string; group?: number } = {},
): Promise<{ tables: Table[]; draft: boolean }> {
  const read = rounds.map((round) => allPages((page) => readTables(id, round, { ...page, ...query })));
  const pages = (await Promise.all(read)).flat();
  return { tables: pages.flatMap((page) => page.tables), draft: pages.some((page) => page.draft) };
}

/** The tables of a page of the entrants whose names match. */
export async function tablesNamed(id: string, rounds: readonly number[], query: Page & { name: string }) {
  const { entrants, has_more } = await unwrap(
    api.GET("/v1/tournaments/{id}/entrants", { params: { path: { id }, query } }),
  );
  const found = await Promise.all(entrants.map((each) => allTables(id, rounds, { entrant: each.id })));
  const distinct = new Map(found.flatMap(({ tables }) => tables).map((table) => [tableKey(table), table]));
  return { tables: [...distinct.values()], has_more };
}

/** Identifies a table, even one of a draft, which has no game. */
export const tableKey = ({ round, number }: Pick<Table, "round" | "number">) => `${round}-${number}`;

/** One page of a list that is already at hand. */
export function pageOf<T>(items: readonly T[], { after, limit }: Required<Page>) {
  return { items: items.slice(after, after + limit), has_more: after + limit < items.length };
}

export async function allGroups(id: string): Promise<{ groups: Group[]; forecast: boolean }> {
  const pages = await allPages((query) =>
    unwrap(api.GET("/v1/tournaments/{id}/groups", { params: { path: { id }, query } })),
  );
  return { groups: pages.flatMap((page) => page.groups), forecast: pages.some((page) => page.forecast) };
}

/**
 * A result that arrives between two pages can move a line from one to the other, so that one entrant is read twice
 * and another is missed. The standings are then read again, and `complete` says whether that helped.
 */
export async function allStandings(
  id: string,
  scope: Scope = {},
): Promise<{ lines: Line[]; complete: boolean }> {
  for (let attempt = 1; ; attempt++) {
    const pages = await allPages((page) => readStandings(id, { ...page, ...scope }));
    const read = pages.flatMap((page) => page.standings);
    const lines = [...new Map(read.map((line) => [line.entrant, line])).values()];
    const complete = lines.length === read.length;
    if (complete || attempt === STANDINGS_ATTEMPTS) return { lines, complete };
  }
}

/** Items by key, in the order in which each key first appears. Safari 16 lacks `Map.groupBy`. */
export function groupBy<T, Key>(items: readonly T[], keyOf: (item: T) => Key): Map<Key, [T, ...T[]]> {
  const found = new Map<Key, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const known = found.get(key);
    if (known) known.push(item);
    else found.set(key, [item]);
  }
  return found;
}
