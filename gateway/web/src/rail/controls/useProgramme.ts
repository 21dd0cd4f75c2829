import { useEffect } from "preact/hooks";
import { api, ask, once } from "../../api/client";
import type { Game, Schema } from "../../api/types";
import { useAction, useLoad } from "../../ui/hooks";

const SECONDS_BETWEEN_LOOKS = 2;

export function useProgramme(game: Game, seat: number) {
  const path = { id: game.id };
  const { data: programme, reload } = useLoad(
    () => ask(api.GET("/v1/games/{id}/programme", { params: { path, query: { seat } } })),
    [game.id, seat],
  );
  // A programme leaves no trace in the game's events, so only asking tells that it has stopped.
  useEffect(() => {
    if (!programme?.running) return;
    const timer = setInterval(reload, SECONDS_BETWEEN_LOOKS * 1000);
    return () => clearInterval(timer);
  }, [programme?.running]);
  const { run, busy, error } = useAction();

  const set = (orders: Schema<"rail.v1.OrdersInput">) =>
    run(async () => {
      const body = { version: game.version, seat, orders };
      await ask(api.POST("/v1/games/{id}/programme", { params: { path, header: once() }, body }));
      reload();
    });
  const clear = () =>
    run(async () => {
      await ask(api.POST("/v1/games/{id}/programme/clear", { params: { path }, body: { seat } }));
      reload();
    });
  return { programme, set, clear, busy, error };
}
