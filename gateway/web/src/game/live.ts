import { signal } from "@preact/signals";
import { api, ask, Refusal } from "../api/client";
import { follow } from "../api/follow";
import type { Game, ListedMove, Update } from "../api/types";
import { seatsOf } from "./seats";

/** A game and the viewer's moves, at one version. */
export interface Now {
  game: Game;
  moves: ListedMove[];
  /** When the clocks were read, by `Date.now`. */
  readAt: number;
}

const RETRY_SECONDS = 3;
// A browser cannot see a socket's pings, and clocks stop for the night with no new version.
const CHECK_SECONDS = 20;
const VERSIONS_COMPARED = 50;

/** Who moved and what the platform did. The title's own lines are left out, since the end reveals more of them. */
const outline = (updates: Update[]) =>
  updates
    .map(({ version, move, facts }) => [
      version,
      move?.seat,
      ...facts.flatMap(({ milestone }) => milestone ?? []),
    ])
    .join(";");

const isFinal = (error: unknown) =>
  error instanceof Refusal && ([400, 403, 404].includes(error.status) || error.code === "archive_incomplete");

/** Keeps a game current, as one player sees it, from `open` until the function that it returns is called. */
export function liveGame(id: string, player: string | undefined, linkSecret?: string) {
  const path = { id };
  const header = { "Link-Secret": linkSecret };
  const now = signal<Now | undefined>(undefined);
  /** Every version, undone ones too. */
  const log = signal<Update[] | undefined>(undefined);
  /** Why the last reading failed. */
  const error = signal<unknown>(undefined);
  const streaming = signal(true);

  let closed = false;
  let acting = false;
  let wanted = 0;
  let last = Promise.resolve();
  let queued: Promise<void> | undefined;
  let retry: number | undefined;
  let hangUp: (() => void) | undefined;

  const known = () => now.peek()?.game.version ?? 0;
  const logged = () => log.peek()?.at(-1)?.version ?? 0;

  /** A link shows a private game to a friend, but its events only once they have joined. */
  const isOutsider = (game: Now["game"]) =>
    game.private && game.status === "waiting" && game.creator !== player && !seatsOf(game, player).length;

  /** After a restore from a backup, the versions that are known may be gone or stand for other moves. */
  function forget() {
    hangUp?.();
    hangUp = undefined;
    now.value = log.value = undefined;
    streaming.value = true;
  }

  /** A restored game may be back at the known version already, and then only its log tells. */
  async function checkLog() {
    const tail = log.peek()?.slice(-VERSIONS_COMPARED) ?? [];
    const [first] = tail;
    if (!first) return;
    const query = { after: first.version - 1, limit: tail.length };
    const page = await ask(api.GET("/v1/games/{id}/events", { params: { path, query } })).catch(() => {});
    if (typeof page !== "object" || !log.peek()?.includes(first)) return;
    if (outline(page.events) === outline(page.has_more ? tail.slice(0, page.events.length) : tail)) return;
    forget();
    refresh();
  }

  async function fetchNow(): Promise<Now> {
    for (;;) {
      const game = await ask(api.GET("/v1/games/{id}", { params: { path, header } }));
      const readAt = Date.now();
      if (!seatsOf(game, player).some((seat) => game.to_act.includes(seat)))
        return { game, moves: [], readAt };
      const { version, moves } = await ask(api.GET("/v1/games/{id}/moves", { params: { path } }));
      if (version === game.version) return { game, moves, readAt };
    }
  }

  async function read() {
    clearTimeout(retry);
    const overdue = setTimeout(() => {
      error.value = new Refusal();
    }, CHECK_SECONDS * 1000);
    try {
      const next = await fetchNow();
      if (next.game.version < known()) forget();
      const old = now.peek();
      if (old?.game.version === next.game.version) {
        // The same table and moves keep their identity, so that a half-made choice is not lost.
        const moves = old.moves.length ? old.moves : next.moves;
        now.value = { ...next, game: { ...next.game, state: old.game.state }, moves };
      } else now.value = next;
      error.value = undefined;
      const { clocks } = next.game;
      // No event tells that the clocks run again.
      if (clocks?.held) retry = setTimeout(refresh, Math.max(clocks.held_seconds, RETRY_SECONDS) * 1000);
      if (isOutsider(next.game)) retry = setTimeout(refresh, RETRY_SECONDS * 1000);
      else if (!hangUp) listen();
    } catch (failure) {
      error.value = failure;
      if (isFinal(failure)) {
        close();
        now.value = undefined;
      } else retry = setTimeout(refresh, RETRY_SECONDS * 1000);
    } finally {
      clearTimeout(overdue);
    }
  }

  /** Reads the game unless it is known at `version`. All who ask during a reading share the next one. */
  function refresh(version = Number.POSITIVE_INFINITY): Promise<void> {
    wanted = Math.max(wanted, version);
    queued ??= last = last.then(() => {
      const behind = known() < wanted;
      queued = undefined;
      wanted = 0;
      return behind && !closed ? read() : undefined;
    });
    return queued;
  }

  function note(updates: Update[]) {
    const after = logged();
    log.value = [...(log.peek() ?? []), ...updates.filter((update) => update.version > after)];
    // One's own move ends with a reading, and the versions on the way there would only flicker.
    if (!acting) refresh(logged());
  }

  /** Catches up by pages, and then follows the stream. */
  async function listen() {
    hangUp?.();
    if (closed) return;
    let abandoned = false;
    hangUp = () => {
      abandoned = true;
    };
    const missed: Update[] = [];
    for (let more = true; more && !abandoned; ) {
      const query = { after: missed.at(-1)?.version ?? logged(), limit: 1000 };
      // After a failure the stream brings the rest, and it keeps trying.
      const page = await ask(api.GET("/v1/games/{id}/events", { params: { path, query } })).catch(() => {});
      if (typeof page !== "object") break;
      missed.push(...page.events);
      more = page.has_more;
    }
    if (abandoned) return;
    note(missed);
    let connections = 0;
    hangUp = follow<Update>({
      path: `/v1/games/${id}/events`,
      after: logged(),
      countOf: (update) => update.version,
      onEntry: (update) => note([update]),
      onConnection(live) {
        // A reading tells why the stream ended, and sets the clocks right once it is back.
        if (live !== streaming.peek()) refresh();
        streaming.value = live;
        if (connections++) checkLog();
      },
    });
  }

  /** Sends a change, and reads the game again whether it was taken or not. */
  async function change(send: () => Promise<unknown>) {
    acting = true;
    const before = known();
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
    clearTimeout(retry);
    hangUp?.();
  }

  function open(): () => void {
    const checks = setInterval(async () => {
      if (acting || document.hidden || now.peek()?.game.finished) return;
      await refresh();
      const version = known();
      setTimeout(() => log.peek() && logged() < version && listen(), RETRY_SECONDS * 1000);
    }, CHECK_SECONDS * 1000);
    refresh();
    return () => {
      clearInterval(checks);
      close();
    };
  }

  return { now, log, error, streaming, change, refresh, open };
}
