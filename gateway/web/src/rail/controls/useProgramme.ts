import { useEffect } from "preact/hooks";
import { api, idempotencyKey, unwrap } from "../../api/client";
import type { Game, Schema } from "../../api/types";
import { useAction, useLoad } from "../../ui/hooks";

const POLL_SECONDS = 2;

export function useProgramme(game: Game, seat: number) {
  const path = { id: game.id };
  const { data: programme, reload } = useLoad(
    () => unwrap(api.GET("/v1/games/{id}/programme", { params: { path, query: { seat } } })),
    [game.id, seat],
  );
  // A programme writes no game events, so only polling shows that it has stopped.
  useEffect(() => {
    if (!programme?.running) return;
    const timer = setInterval(reload, POLL_SECONDS * 1000);
    return () => clearInterval(timer);
  }, [programme?.running]);
  const { run, busy, error } = useAction();

  const set = (orders: Schema<"rail.v1.OrdersInput">) =>
    run(async () => {
      const body = { version: game.version, seat, orders };
      await unwrap(
        api.POST("/v1/games/{id}/programme", { params: { path, header: idempotencyKey() }, body }),
      );
      reload();
    });
  const clear = () =>
    run(async () => {
      await unwrap(api.POST("/v1/games/{id}/programme/clear", { params: { path }, body: { seat } }));
      reload();
    });
  return { programme, set, clear, busy, error };
}
