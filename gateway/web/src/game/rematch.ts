// The API does not link a game to its rematch, so the client takes the oldest later game that is waiting
// with the same seats and settings.

import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, idempotencyKey, unwrap } from "../api/client";
import type { Game, Schema } from "../api/types";
import { loadNewestGames, useGames } from "../lobby/useGames";
import type { GameContext } from "./useGame";

type ListedGame = Schema<"api.v1.ListedGame">;
type AnyGame = ListedGame | Game;

const GAMES_SEARCHED = 20;

function settingsOf({ title, seats, clock, rated, private: hidden }: AnyGame) {
  const invited = seats.map(({ player, played_for, bot }) =>
    player || played_for ? { player: player || played_for } : { bot },
  );
  return { title, clock, rated, private: hidden, seats: invited };
}

/** `mine` is the player's list, newest first, and `played` the id of the finished game. */
export function firstRematch(mine: ListedGame[], played: string, like: AnyGame): string | undefined {
  const end = mine.findIndex((game) => game.id === played);
  const settings = JSON.stringify(settingsOf(like));
  return mine
    .slice(0, end < 0 ? undefined : end)
    .findLast((game) => game.status === "waiting" && JSON.stringify(settingsOf(game)) === settings)?.id;
}

/** Returns the URL of a finished game's rematch, creating it if nobody has. The other players must accept. */
export async function rematch(game: AnyGame): Promise<string> {
  const { id } = game;
  const existing = firstRematch((await loadNewestGames("mine", GAMES_SEARCHED)).games, id, game);
  if (existing) return `/games/${existing}?rematch=${id}`;
  const options = await unwrap(api.GET("/v1/games/{id}/options", { params: { path: { id } } }));
  const body = { ...settingsOf(game), options };
  return `/games/${(await unwrap(api.POST("/v1/games", { params: { header: idempotencyKey() }, body }))).id}?rematch=${id}`;
}

/** Players who ask at once each create a rematch. This cancels the later one and goes to the first. */
export function CancelDuplicateRematch({
  context: { game, act },
  played,
}: {
  context: GameContext;
  played: string;
}) {
  const { route } = useLocation();
  const { games } = useGames("mine", GAMES_SEARCHED);
  useEffect(() => {
    // The order of the two is unknown until this game is listed too.
    const first = games?.some(({ id }) => id === game.id) && firstRematch(games, played, game);
    if (!first || first === game.id) return;
    act(async () => {
      await unwrap(api.POST("/v1/games/{id}/cancel", { params: { path: { id: game.id } } }));
      route(`/games/${first}`, true);
    });
  }, [games]);
  return null;
}
