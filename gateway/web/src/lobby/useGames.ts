import { useEffect, useRef } from "preact/hooks";
import { api, ask, session } from "../api/client";
import type { Schema } from "../api/types";
import { tidings } from "../shell/feed";
import { useLoad } from "../ui/hooks";

export type ListName = "open" | "watch" | "mine" | "my_turn";

const REFRESH_SECONDS = 15;
const LONGEST_PAGE = 100;

/** The newest games of a list. Any page but the last may be short, so it reads on until it has enough. */
export async function newest(list: ListName, count: number) {
  const games: Schema<"api.v1.ListedGame">[] = [];
  if (!session.peek() && (list === "mine" || list === "my_turn"))
    return { games, more: false, incomplete: false };
  let cursor = "";
  let incomplete = false;
  do {
    const query = { list, cursor, limit: Math.min(count - games.length, LONGEST_PAGE) };
    const page = await ask(api.GET("/v1/games", { params: { query } }));
    games.push(...page.games);
    cursor = page.next_cursor;
    incomplete ||= page.incomplete;
  } while (cursor && games.length < count);
  return { games, more: !!cursor, incomplete };
}

/** A list that keeps itself fresh, and grows by `step` games on request. */
export function useGames(list: ListName, step: number) {
  const count = useRef(step);
  const { data, error, reload } = useLoad(() => newest(list, count.current), [list, session.value?.id]);
  const heard = useRef(tidings.value);
  useEffect(() => {
    if (heard.current !== tidings.value) reload();
    heard.current = tidings.value;
    const timer = setInterval(() => document.hidden || reload(), REFRESH_SECONDS * 1000);
    return () => clearInterval(timer);
  }, [tidings.value]);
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
