// The player's notification feed, and the count of other games that await their move.
import { computed, effect, signal } from "@preact/signals";
import { api, session, unwrap } from "../api/client";
import { subscribe } from "../api/stream";
import type { Schema } from "../api/types";

export type FeedNotice = Schema<"api.v1.Notice">;

const MAX_NOTICES = 3;
const RETRY_SECONDS = 10;

const currentGame = signal("");
const waiting = signal<readonly string[]>([]);
const token = computed(() => session.value?.token);

/** The latest notice of each game, until it is dismissed or the game is opened. */
export const notices = signal<readonly FeedNotice[]>([]);
/** Incremented whenever the player's lists of games may have changed. */
export const listsVersion = signal(0);
export const turns = computed(() => waiting.value.filter((game) => game !== currentGame.value).length);

export function dismiss(game: string) {
  notices.value = notices.peek().filter((notice) => notice.game !== game);
}

export function setCurrentPath(path: string) {
  const game = /^\/games\/([^/]+)/.exec(path)?.[1] ?? "";
  if (game === currentGame.peek()) return;
  currentGame.value = game;
  dismiss(game);
  // The feed has no notice for a turn that the player has taken, so the lists are read again.
  listsVersion.value++;
}

function onNotice(notice: FeedNotice) {
  if (notice.game === currentGame.peek()) return;
  listsVersion.value++;
  const earlier = notices.peek().find(({ game }) => game === notice.game);
  if ((earlier?.kind === "paired" || earlier?.kind === "restored") && notice.kind === "your_turn") return;
  notices.value = [...notices.peek().filter((each) => each !== earlier), notice].slice(-MAX_NOTICES);
}

function listen(): () => void {
  let stop: (() => void) | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let wanted = true;
  async function start() {
    const page = await unwrap(api.GET("/v1/feed", { params: { query: { limit: 1 } } })).catch(
      () => undefined,
    );
    if (!wanted) return;
    if (typeof page !== "object") {
      timer = setTimeout(start, RETRY_SECONDS * 1000);
      return;
    }
    stop = subscribe<FeedNotice>({
      path: "/v1/feed",
      after: page.version,
      cursorOf: (notice) => notice.version,
      onMessage: onNotice,
      onConnection: (live) => live && listsVersion.value++,
    });
  }
  start();
  return () => {
    wanted = false;
    clearTimeout(timer);
    stop?.();
  };
}

effect(() => {
  notices.value = [];
  waiting.value = [];
  return token.value ? listen() : undefined;
});

effect(() => {
  if (!listsVersion.value || !token.value) return;
  let wanted = true;
  // Debounced, since notices come in bursts.
  const timer = setTimeout(async () => {
    const query = { list: "my_turn", limit: 100 };
    const page = await unwrap(api.GET("/v1/games", { params: { query } })).catch(() => undefined);
    if (!wanted || !page) return;
    // A game whose seats are all one player's, such as the guided one, keeps nobody waiting.
    const shared = page.games.filter(({ seats }) => seats.some((seat) => seat.player !== session.peek()?.id));
    waiting.value = shared.map((game) => game.id);
  }, 200);
  return () => {
    wanted = false;
    clearTimeout(timer);
  };
});
