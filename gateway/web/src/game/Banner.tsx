import { Button } from "../ui/Button";
import { catalogue } from "../words/catalogue";
import { list } from "../words/formats";
import type { Sitting } from "./useGame";

const t = catalogue({
  paused: [
    "The organiser has paused this game. The clocks are stopped.",
    "A organização pôs este jogo em pausa. Os relógios estão parados.",
  ],
  parked: [
    "A fault in the server has stopped this game until its operator mends it. No move is lost.",
    "Uma falha do servidor parou este jogo até o operador a corrigir. Nenhuma jogada se perdeu.",
  ],
  wins: ["Game over: {names} wins.", "Fim do jogo: vence {names}."],
  tie: ["Game over: {names} share the win.", "Fim do jogo: {names} partilham a vitória."],
  results: ["See the results", "Ver os resultados"],
});

/** Why nobody is to move, if that will last. */
export function Banner({ sitting: { game, names }, onReview }: { sitting: Sitting; onReview(): void }) {
  if (game.finished) {
    const winners = game.standings.filter(({ place }) => place === 1).map(({ seat }) => names[seat] ?? "");
    return (
      <div class="game-banner good" role="status">
        <p>
          <b>{t(winners.length > 1 ? "tie" : "wins", { names: list(winners) })}</b>
        </p>
        <Button tone="primary" onClick={onReview}>
          {t("results")}
        </Button>
      </div>
    );
  }
  if (game.status !== "parked" && !game.paused) return null;
  return (
    <div class="game-banner" role="status">
      <p>{t(game.status === "parked" ? "parked" : "paused")}</p>
    </div>
  );
}
