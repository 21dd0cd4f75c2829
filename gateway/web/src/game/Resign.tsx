import { api, idempotencyKey, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import type { GameContext } from "./useGame";

const t = catalogue({
  title: ["Resign this game?", "Desistir deste jogo?"],
  what: [
    "You place last, and a bot takes your seat if the game goes on. This cannot be undone.",
    "Fica em último lugar e, se o jogo continuar, um bot joga por si. Não é possível voltar atrás.",
  ],
  resign: ["Resign", "Desistir"],
  resignAs: ["Resign as {name}", "Desistir como {name}"],
  stay: ["Keep playing", "Continuar a jogar"],
});

export function Resign({ context, onClose }: { context: GameContext; onClose(): void }) {
  const { game, names, mySeats, busy, act } = context;
  function resign(seat: number) {
    const params = { path: { id: game.id }, header: idempotencyKey() };
    act(() => unwrap(api.POST("/v1/games/{id}/resign", { params, body: { seat } })));
    onClose();
  }
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <p>{t("what")}</p>
      <div class="game-menu">
        <Button onClick={onClose}>{t("stay")}</Button>
        {mySeats.map((seat) => (
          <Button key={seat} tone="danger" disabled={busy} onClick={() => resign(seat)}>
            {mySeats.length > 1 ? t("resignAs", { name: names[seat] ?? "" }) : t("resign")}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
