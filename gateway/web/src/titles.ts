// The titles that the server offers. The client knows their families, and no title by name.
import { signal } from "@preact/signals";
import { api, unwrap } from "./api/client";
import type { Schema } from "./api/types";
import { language } from "./i18n/catalogue";

export type Title = Schema<"api.v1.Title">;

/** In the order in which to offer them. No page is shown until they have loaded. */
export const titles = signal<readonly Title[]>([]);

/** Undefined for a title that is not installed, which an old game or a link may still name. */
export const titleOf = (id: string | undefined) => titles.value.find((title) => title.id === id);
export const titleName = (id: string) => titleOf(id)?.name ?? id;
export const shortTitleName = (id: string) => titleOf(id)?.short_name ?? id;
export const railTitles = () => titles.value.filter((title) => title.family === "rail");

/** The title that a link asks for, or else the first on offer. */
export function titleOrFirst(id?: string): Title {
  const title = titleOf(id) ?? titles.value[0];
  if (!title) throw new Error("The server offers no title.");
  return title;
}

/** The nearest number of players that a title allows. */
export const seatsFor = (title: Title, wanted: number) =>
  Math.min(Math.max(wanted, title.fewest_seats), title.most_seats);

/** Shares one call among all who ask for the same key. A failed call is forgotten, so that it can be retried. */
function cached<T>(load: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const calls = new Map<string, Promise<T>>();
  return (key) => {
    const call = calls.get(key) ?? load(key);
    calls.set(key, call);
    call.catch(() => calls.delete(key));
    return call;
  };
}

const listIn = cached((language) => unwrap(api.GET("/v1/titles", { params: { query: { language } } })));

/** Fills `titles`, with their own words in the reader's language. */
export async function loadTitles(): Promise<void> {
  const asked = language.value;
  const list = await listIn(asked);
  if (asked === language.value || !titles.value.length) titles.value = list.titles;
}

export const loadComponents = cached<Schema<"game.v1.Components">>((title) =>
  unwrap(api.GET("/v1/titles/{title}/components", { params: { path: { title } } })),
);
