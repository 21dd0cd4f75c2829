import { useEffect, useRef } from "preact/hooks";
import { api, session, unwrap } from "../api/client";
import type { Schema } from "../api/types";
import { listsVersion } from "../shell/feed";
import { useLoad } from "../ui/hooks";

export type ListName = "open" | "watch" | "mine" | "my_turn";

const REFRESH_SECONDS = 15;
const MAX_PAGE_SIZE = 100;

/** Loads the newest games of a list. Any page may be short, so it reads on until it has `count`. */
export async function loadNewestGames(list: ListName, count: number) {
  const games: Schema<"api.v1.ListedGame">[] = [];
  if (!session.peek() && (list === "mine" || list === "my_turn"))
    return { games, more: false, incomplete: false };
  let cursor = "";
  let incomplete = false;
  do {
    const query = { list, cursor, limit: Math.min(count - games.length, MAX_PAGE_SIZE) };
    const page = await unwrap(api.GET("/v1/games", { params: { query } }));
    games.push(...page.games);
    cursor = page.next_cursor;
    incomplete ||= page.incomplete;
  } while (cursor && games.length < count);
  return { games, more: !!cursor, incomplete };
}

/** A list of games that reloads by itself, and grows by `step` games on `showMore`. */
export function useGames(list: ListName, step: number) {
  const count = useRef(step);
  const { data, error, reload } = useLoad(
    () => loadNewestGames(list, count.current),
    [list, session.value?.id],
  );
  const seenVersion = useRef(listsVersion.value);
  useEffect(() => {
    if (seenVersion.current !== listsVersion.value) reload();
    seenVersion.current = listsVersion.value;
    const timer = setInterval(() => document.hidden || reload(), REFRESH_SECONDS * 1000);
    return () => clearInterval(timer);
  }, [listsVersion.value]);
  function showMore() {
    count.current += step;
    reload();
  }
  return {
    games: data?.games,
    incomplete: data?.incomplete,
    error,
    reload,
    showMore: data?.more ? showMore : undefined,
  };
}
