import { useEffect, useState } from "preact/hooks";
import { api, ask, once, session } from "../api/client";
import { follow } from "../api/follow";
import type { Schema } from "../api/types";
import { useAction } from "../ui/hooks";

type Now = { game: Schema<"api.v1.Game">; moves: Schema<"game.v1.ListedMove">[] };

async function fetchNow(id: string): Promise<Now> {
  const at = { params: { path: { id } } };
  for (;;) {
    const game = await ask(api.GET("/v1/games/{id}", at));
    const mine = game.to_act.some((seat) => game.seats[seat]?.player === session.peek()?.id);
    if (!mine || !session.peek()) return { game, moves: [] };
    const { version, moves } = await ask(api.GET("/v1/games/{id}/moves", at));
    if (version === game.version) return { game, moves };
  }
}

export function useGame(id: string) {
  const [now, setNow] = useState<Now>();
  const [error, setError] = useState<unknown>();
  const [updates, setUpdates] = useState<Schema<"api.v1.Update">[]>([]);
  const action = useAction();
  const refresh = () =>
    fetchNow(id).then(
      (next) => setNow((old) => (old && old.game.version >= next.game.version ? old : next)),
      setError,
    );
  useEffect(() => {
    let timer: number | undefined;
    refresh();
    return follow<Schema<"api.v1.Update">>({
      path: `/v1/games/${id}/events`,
      after: 0,
      countOf: (update) => update.version,
      onEntry(update) {
        setUpdates((known) => [...known, update]);
        clearTimeout(timer);
        timer = setTimeout(refresh, 30);
      },
    });
  }, [id]);
  const play = (move: Schema<"game.v1.MoveInput">) =>
    action.run(async () => {
      const body = { version: now?.game.version ?? 0, move };
      await ask(api.POST("/v1/games/{id}/moves", { params: { path: { id }, header: once() }, body }));
      await refresh();
    });
  return { now, error, updates, play, action };
}
