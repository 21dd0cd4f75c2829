import { useEffect } from "preact/hooks";
import { api, unwrap } from "../api/client";
import type { GameContext } from "./useGame";

const RETRY_SECONDS = 3;

/** Reports that the player has shown up at a tournament table. A background tab does not count. */
export function usePresence({ game, mySeats }: GameContext) {
  const { id } = game;
  const awaited = !!game.tournament && !game.finished && mySeats.some((seat) => !game.seats[seat]?.present);
  useEffect(() => {
    if (!awaited) return;
    let sent = false;
    function announce() {
      if (sent || document.hidden) return;
      sent = true;
      unwrap(api.POST("/v1/games/{id}/accept", { params: { path: { id } } })).catch(() => {
        sent = false;
      });
    }
    announce();
    const timer = setInterval(announce, RETRY_SECONDS * 1000);
    document.addEventListener("visibilitychange", announce);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", announce);
    };
  }, [id, awaited]);
}
