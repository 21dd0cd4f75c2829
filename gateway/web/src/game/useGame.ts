import { useEffect, useMemo, useRef } from "preact/hooks";
import { session } from "../api/client";
import type { Game } from "../api/types";
import { useAction } from "../ui/hooks";
import { liveGame } from "./live";

/** The current game, as the components of the game page see it. */
export interface GameContext {
  game: Game;
  names: string[];
  mySeats: number[];
  /** Whether a change is being sent. */
  busy: boolean;
  /** Sends a change, and resolves to whether it was accepted. The page shows any refusal. */
  act(send: () => Promise<unknown>): Promise<boolean>;
}

/** Follows a game. It restarts when the player changes, since each player sees different hidden information. */
export function useGame(id: string, linkSecret?: string) {
  const player = session.value?.id;
  const live = useMemo(() => liveGame(id, player, linkSecret), [id, player, linkSecret]);
  useEffect(live.open, [live]);
  const latest = useRef(live);
  latest.current = live;
  const action = useAction();
  const act = (send: () => Promise<unknown>) =>
    action.run(async () => {
      await live.change(send);
      // An anonymous visitor who takes a seat becomes a guest during the call, which replaces `live`.
      if (latest.current !== live) await latest.current.refresh();
    });
  return {
    now: live.now.value,
    log: live.log.value,
    error: live.error.value,
    connected: live.streaming.value && !live.error.value,
    busy: action.busy,
    refusal: action.error,
    act,
  };
}
