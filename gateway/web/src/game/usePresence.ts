import { useEffect } from "preact/hooks";
import { api, ask } from "../api/client";
import type { Sitting } from "./useGame";

const RETRY_SECONDS = 3;

/** Tells a tournament's table that its player has come. A tab that nobody has looked at does not count. */
export function usePresence({ game, mySeats }: Sitting) {
  const { id } = game;
  const awaited = !!game.tournament && !game.finished && mySeats.some((seat) => !game.seats[seat]?.present);
  useEffect(() => {
    if (!awaited) return;
    let sent = false;
    function announce() {
      if (sent || document.hidden) return;
      sent = true;
      ask(api.POST("/v1/games/{id}/accept", { params: { path: { id } } })).catch(() => {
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
