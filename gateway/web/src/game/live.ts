import { signal } from "@preact/signals";
import { api, Refusal, unwrap } from "../api/client";
import { subscribe } from "../api/stream";
import type { Game, ListedMove, Update } from "../api/types";
import { mayMoveOutOfTurn } from "./moves";
import { seatsOf } from "./seats";

/** A game and the viewer's moves, at one version. */
export interface GameSnapshot {
  game: Game;
  moves: ListedMove[];
  /** When the clocks were read, by `Date.now`. */
  readAt: number;
}

const RETRY_SECONDS = 3;
// The game is also polled: a browser cannot see WebSocket pings, and clocks pause at night without a new version.
const POLL_SECONDS = 20;
const VERSIONS_COMPARED = 50;

/**
 * Identifies updates by mover and milestones. It omits the title's own facts, since the game's end
 * unredacts some.
 */
const fingerprint = (updates: Update[]) =>
  updates
    .map(({ version, move, facts }) => [
      version,
      move?.seat,
      ...facts.flatMap(({ milestone }) => milestone ?? []),
    ])
    .join(";");

const isFinal = (error: unknown) =>
  error instanceof Refusal && ([400, 403, 404].includes(error.status) || error.code === "archive_incomplete");

/** Keeps one player's view of a game up to date, from `open` until the function that `open` returns is called. */
export function liveGame(id: string, player: string | undefined, linkSecret?: string) {
  const path = { id };
  const header = { "Link-Secret": linkSecret };
  const now = signal<GameSnapshot | undefined>(undefined);
  /** Every update, including undone ones. */
  const log = signal<Update[] | undefined>(undefined);
  /** Why the last read failed. */
  const error = signal<unknown>(undefined);
  const streaming = signal(true);

  let closed = false;
  let acting = false;
  let wantedVersion = 0;
  let lastRead = Promise.resolve();
  let queuedRead: Promise<void> | undefined;
  let retryTimer: ReturnType<typeof setTimeout> | undefined;
  let disconnect: (() => void) | undefined;

  const knownVersion = () => now.peek()?.game.version ?? 0;
  const loggedVersion = () => log.peek()?.at(-1)?.version ?? 0;

  /** A link shows a private game to a friend, but its events only once they have joined. */
  const isOutsider = (game: GameSnapshot["game"]) =>
    game.private && game.status === "waiting" && game.creator !== player && !seatsOf(game, player).length;

  /** Drops all state. After a restore from backup, known versions may be gone or may now hold other moves. */
  function reset() {
    disconnect?.();
    disconnect = undefined;
    now.value = log.value = undefined;
    streaming.value = true;
  }

  /** Compares the log's tail with the server's: a restored game may already be back at the known version. */
  async function checkLog() {
    const tail = log.peek()?.slice(-VERSIONS_COMPARED) ?? [];
    const [first] = tail;
    if (!first) return;
    const query = { after: first.version - 1, limit: tail.length };
    const page = await unwrap(api.GET("/v1/games/{id}/events", { params: { path, query } })).catch(() => {});
    if (typeof page !== "object" || !log.peek()?.includes(first)) return;
    if (fingerprint(page.events) === fingerprint(page.has_more ? tail.slice(0, page.events.length) : tail))
      return;
    reset();
    refresh();
  }

  async function fetchSnapshot(): Promise<GameSnapshot> {
    for (;;) {
      const game = await unwrap(api.GET("/v1/games/{id}", { params: { path, header } }));
      const readAt = Date.now();
      const seats = seatsOf(game, player);
      const toAct = seats.some((seat) => game.to_act.includes(seat));
      if (!toAct && !seats.some((seat) => mayMoveOutOfTurn(game, seat))) return { game, moves: [], readAt };
      const { version, moves } = await unwrap(api.GET("/v1/games/{id}/moves", { params: { path } }));
      if (version === game.version) return { game, moves, readAt };
      // Others may keep moving for long, and the update of the newer version brings another read.
      if (!toAct) return { game, moves: [], readAt };
    }
  }

  async function read() {
    clearTimeout(retryTimer);
    const overdue = setTimeout(() => {
      error.value = new Refusal();
    }, POLL_SECONDS * 1000);
    try {
      const next = await fetchSnapshot();
      if (next.game.version < knownVersion()) reset();
      const old = now.peek();
      if (old?.game.version === next.game.version) {
        // Keep the old state and move objects, so that a half-made choice in the table is not reset.
        const moves = old.moves.length ? old.moves : next.moves;
        now.value = { ...next, game: { ...next.game, state: old.game.state }, moves };
      } else now.value = next;
      error.value = undefined;
      const { clocks } = next.game;
      // No event announces that held clocks run again.
      if (clocks?.held) retryTimer = setTimeout(refresh, Math.max(clocks.held_seconds, RETRY_SECONDS) * 1000);
      if (isOutsider(next.game)) retryTimer = setTimeout(refresh, RETRY_SECONDS * 1000);
      else if (!disconnect) listen();
    } catch (failure) {
      error.value = failure;
      if (isFinal(failure)) {
        close();
        now.value = undefined;
      } else retryTimer = setTimeout(refresh, RETRY_SECONDS * 1000);
    } finally {
      clearTimeout(overdue);
    }
  }

  /** Reads the game unless `version` is already known. Calls made during a read share the next one. */
  function refresh(version = Number.POSITIVE_INFINITY): Promise<void> {
    wantedVersion = Math.max(wantedVersion, version);
    queuedRead ??= lastRead = lastRead.then(() => {
      const behind = knownVersion() < wantedVersion;
      queuedRead = undefined;
      wantedVersion = 0;
      return behind && !closed ? read() : undefined;
    });
    return queuedRead;
  }

  function appendToLog(updates: Update[]) {
    const after = loggedVersion();
    log.value = [...(log.peek() ?? []), ...updates.filter((update) => update.version > after)];
    // The player's own move ends with a read, so reading the versions in between would only flicker.
    if (!acting) refresh(loggedVersion());
  }

  /** Catches up by pages, and then follows the stream. */
  async function listen() {
    disconnect?.();
    if (closed) return;
    let abandoned = false;
    disconnect = () => {
      abandoned = true;
    };
    const missed: Update[] = [];
    for (let more = true; more && !abandoned; ) {
      const query = { after: missed.at(-1)?.version ?? loggedVersion(), limit: 1000 };
      // If a page fails, the stream delivers the rest, since it retries by itself.
      const page = await unwrap(api.GET("/v1/games/{id}/events", { params: { path, query } })).catch(
        () => {},
      );
      if (typeof page !== "object") break;
      missed.push(...page.events);
      more = page.has_more;
    }
    if (abandoned) return;
    appendToLog(missed);
    let connections = 0;
    disconnect = subscribe<Update>({
      path: `/v1/games/${id}/events`,
      after: loggedVersion(),
      cursorOf: (update) => update.version,
      onMessage: (update) => appendToLog([update]),
      onConnection(live) {
        // A read reveals why the stream ended, and corrects the clocks once it is back.
        if (live !== streaming.peek()) refresh();
        streaming.value = live;
        if (connections++) checkLog();
      },
    });
  }

  /** Sends a change, and reads the game again whether or not it was accepted. */
  async function change(send: () => Promise<unknown>) {
    acting = true;
    const before = knownVersion();
    try {
      await send();
    } catch (refusal) {
      acting = false;
      const reading = refresh();
      if (refusal instanceof Refusal && refusal.status === 409) await reading;
      throw refusal;
    }
    acting = false;
    await refresh();
    const old = now.peek();
    if (old?.game.version === before && error.peek()) now.value = { ...old, moves: [] };
  }

  function close() {
    closed = true;
    clearTimeout(retryTimer);
    disconnect?.();
  }

  function open(): () => void {
    const poll = setInterval(async () => {
      if (acting || document.hidden || now.peek()?.game.finished) return;
      await refresh();
      const version = knownVersion();
      setTimeout(() => log.peek() && loggedVersion() < version && listen(), RETRY_SECONDS * 1000);
    }, POLL_SECONDS * 1000);
    refresh();
    return () => {
      clearInterval(poll);
      close();
    };
  }

  return { now, log, error, streaming, change, refresh, open };
}
