// The API does not link a game to its rematch. That is the oldest later game that waits with the same seats and terms.

import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, ask, once } from "../api/client";
import type { Game, Schema } from "../api/types";
import { newest, useGames } from "../lobby/useGames";
import type { Sitting } from "./useGame";

type ListedGame = Schema<"api.v1.ListedGame">;
type AnyGame = ListedGame | Game;

const GAMES_SEARCHED = 20;

function termsOf({ title, seats, clock, rated, private: hidden }: AnyGame) {
  const invited = seats.map(({ player, played_for, bot }) =>
    player || played_for ? { player: player || played_for } : { bot },
  );
  return { title, clock, rated, private: hidden, seats: invited };
}

/** `mine` is the player's list, newest first, and `played` the id of the finished game. */
export function firstRematch(mine: ListedGame[], played: string, like: AnyGame): string | undefined {
  const end = mine.findIndex((game) => game.id === played);
  const terms = JSON.stringify(termsOf(like));
  return mine
    .slice(0, end < 0 ? undefined : end)
    .findLast((game) => game.status === "waiting" && JSON.stringify(termsOf(game)) === terms)?.id;
}

/** The address of a finished game's rematch, which is made if nobody has made it. The others must accept. */
export async function rematch(game: AnyGame): Promise<string> {
  const { id } = game;
  const made = firstRematch((await newest("mine", GAMES_SEARCHED)).games, id, game);
  if (made) return `/games/${made}?rematch=${id}`;
  const options = await ask(api.GET("/v1/games/{id}/options", { params: { path: { id } } }));
  const body = { ...termsOf(game), options };
  return `/games/${(await ask(api.POST("/v1/games", { params: { header: once() }, body }))).id}?rematch=${id}`;
}

/** Players who ask at the same moment each make a rematch. The later one is called off for the first. */
export function GiveWay({ sitting: { game, act }, played }: { sitting: Sitting; played: string }) {
  const { route } = useLocation();
  const { games } = useGames("mine", GAMES_SEARCHED);
  useEffect(() => {
    // Until this game is listed too, there is no telling which came first.
    const first = games?.some(({ id }) => id === game.id) && firstRematch(games, played, game);
    if (!first || first === game.id) return;
    act(async () => {
      await ask(api.POST("/v1/games/{id}/cancel", { params: { path: { id: game.id } } }));
      route(`/games/${first}`, true);
    });
  }, [games]);
  return null;
}
