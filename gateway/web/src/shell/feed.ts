// What needs the player in games other than the one on screen.
import { computed, effect, signal } from "@preact/signals";
import { api, ask, session } from "../api/client";
import { follow } from "../api/follow";
import type { Schema } from "../api/types";

export type FeedNotice = Schema<"api.v1.Notice">;

const MOST_NOTICES = 3;
const RETRY_SECONDS = 10;

const onScreen = signal("");
const waiting = signal<readonly string[]>([]);
const token = computed(() => session.value?.token);

/** The latest notice of each game, until it is dismissed or the game is opened. */
export const notices = signal<readonly FeedNotice[]>([]);
/** Grows whenever the player's lists of games may have changed. */
export const tidings = signal(0);
export const turns = computed(() => waiting.value.filter((game) => game !== onScreen.value).length);

export function dismiss(game: string) {
  notices.value = notices.peek().filter((notice) => notice.game !== game);
}

export function lookAt(path: string) {
  const game = /^\/games\/([^/]+)/.exec(path)?.[1] ?? "";
  if (game === onScreen.peek()) return;
  onScreen.value = game;
  dismiss(game);
  // The feed does not tell of a turn that the player has taken.
  tidings.value++;
}

function hear(notice: FeedNotice) {
  if (notice.game === onScreen.peek()) return;
  tidings.value++;
  const earlier = notices.peek().find(({ game }) => game === notice.game);
  if ((earlier?.kind === "paired" || earlier?.kind === "restored") && notice.kind === "your_turn") return;
  notices.value = [...notices.peek().filter((each) => each !== earlier), notice].slice(-MOST_NOTICES);
}

function listen(): () => void {
  let stop: (() => void) | undefined;
  let timer: number | undefined;
  let wanted = true;
  async function start() {
    const page = await ask(api.GET("/v1/feed", { params: { query: { limit: 1 } } })).catch(() => undefined);
    if (!wanted) return;
    if (typeof page !== "object") {
      timer = setTimeout(start, RETRY_SECONDS * 1000);
      return;
    }
    stop = follow<FeedNotice>({
      path: "/v1/feed",
      after: page.version,
      countOf: (notice) => notice.version,
      onEntry: hear,
      onConnection: (live) => live && tidings.value++,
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
  if (!tidings.value || !token.value) return;
  let wanted = true;
  // Notices come in bursts, which need only one count.
  const timer = setTimeout(async () => {
    const query = { list: "my_turn", limit: 100 };
    const page = await ask(api.GET("/v1/games", { params: { query } })).catch(() => undefined);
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
