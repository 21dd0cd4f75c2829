import { api, idempotencyKey, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { formatList } from "../i18n/formats";
import { Button } from "../ui/Button";
import type { GameContext } from "./useGame";
import type { History } from "./useHistory";

const t = catalogue({
  asksOne: ["{name} asks to take back the last move.", "{name} pede para desfazer a última jogada."],
  asks: ["{name} asks to take back {count} moves.", "{name} pede para desfazer {count} jogadas."],
  asked: ["You asked to undo.", "Pediu para desfazer."],
  awaited: ["Waiting for {names} to agree.", "Falta o acordo de {names}."],
  look: ["Show where", "Mostrar onde"],
  agree: ["Agree", "Concordar"],
  decline: ["Decline", "Recusar"],
  withdraw: ["Withdraw", "Retirar o pedido"],
});

export function mayUndo({ game, mySeats }: GameContext): boolean {
  return mySeats.length > 0 && !game.undo && (game.status === "active" || game.status === "settling");
}

/** Requests an undo to a version, by default to before the player's last move. The server decides who must agree. */
export function undo({ game, act }: GameContext, to_version?: number): Promise<boolean> {
  const params = { path: { id: game.id }, header: idempotencyKey() };
  return act(() =>
    unwrap(api.POST("/v1/games/{id}/undo", { params, body: { version: game.version, to_version } })),
  );
}

/** The open request to undo, if there is one. */
export function UndoRequest({ context, history }: { context: GameContext; history: History }) {
  const { game, names, mySeats, busy, act } = context;
  if (!game.undo) return null;
  const { request, seat, to_version, awaited } = game.undo;
  const count = history.moments.filter((moment) => moment.from > to_version).length;
  const mine = mySeats.includes(seat);
  const asked = awaited.some((each) => mySeats.includes(each));
  const answer = (agree: boolean) => () => {
    const params = { path: { id: game.id }, header: idempotencyKey() };
    history.show();
    act(() => unwrap(api.POST("/v1/games/{id}/undo/answer", { params, body: { request, agree } })));
  };
  return (
    <div class="game-banner" role="status">
      <p>
        {mine ? t("asked") : t(count > 1 ? "asks" : "asksOne", { name: names[seat] ?? "", count })}{" "}
        {!asked && t("awaited", { names: formatList(awaited.map((each) => names[each] ?? "")) })}
      </p>
      {asked && (
        <div class="row">
          <Button tone="quiet" onClick={() => history.show(to_version)}>
            {t("look")}
          </Button>
          <Button disabled={busy} onClick={answer(false)}>
            {t("decline")}
          </Button>
          <Button tone="primary" disabled={busy} onClick={answer(true)}>
            {t("agree")}
          </Button>
        </div>
      )}
      {mine && (
        <Button disabled={busy} onClick={answer(false)}>
          {t("withdraw")}
        </Button>
      )}
    </div>
  );
}
