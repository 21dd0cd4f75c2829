import { useEffect, useMemo, useRef } from "preact/hooks";
import { session } from "../api/client";
import type { Game } from "../api/types";
import { useAction } from "../ui/hooks";
import { liveGame } from "./live";

/** What the parts of the page know of the game as it stands now. */
export interface Sitting {
  game: Game;
  names: string[];
  mySeats: number[];
  /** A change is on its way. */
  busy: boolean;
  /** Sends a change, and says whether it was taken. The page shows a refusal. */
  act(send: () => Promise<unknown>): Promise<boolean>;
}

/** Starts afresh when the game or the player changes, since each player sees other secrets. */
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
      // A stranger who takes a seat becomes a guest on the way.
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
