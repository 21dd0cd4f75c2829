import type { Update } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { Button } from "../ui/Button";
import { headline, remarks } from "./result";
import type { GameContext } from "./useGame";

const t = catalogue({
  paused: [
    "The organiser has paused this game. The clocks are stopped.",
    "A organização pôs este jogo em pausa. Os relógios estão parados.",
  ],
  parked: [
    "A fault in the server has stopped this game until its operator mends it. No move is lost.",
    "Uma falha do servidor parou este jogo até o operador a corrigir. Nenhuma jogada se perdeu.",
  ],
  held: [
    "The clocks are held, because the server was interrupted.",
    "Os relógios estão suspensos, porque o servidor teve uma interrupção.",
  ],
  restored: [
    "This game was restored from a backup, so its latest moves may be gone.",
    "Este jogo foi reposto de uma cópia de segurança, pelo que as últimas jogadas podem ter-se perdido.",
  ],
  results: ["See the results", "Ver os resultados"],
});

/** Whether to show the restore notice: to a player until their next move, and to a spectator until anybody's. */
export function isNewlyRestored(log: readonly Update[], mySeats: number[]): boolean {
  const isRestore = ({ facts }: Update) => facts.some(({ milestone }) => milestone === "restored");
  const isOwnMove = ({ move }: Update) => !!move && (!mySeats.length || mySeats.includes(move.seat ?? -1));
  return log.findLastIndex(isRestore) > log.findLastIndex(isOwnMove);
}

interface Props {
  context: GameContext;
  log: readonly Update[] | undefined;
  onReview(): void;
}

/** Shows the game's result, or why play is interrupted. */
export function Banner({ context: { game, names, mySeats }, log = [], onReview }: Props) {
  if (game.result)
    return (
      <div class="game-banner good" role="status">
        <p>
          <b>{headline(game.result, names)}</b> {remarks(game.result, game.rated)}
        </p>
        <Button tone="primary" onClick={onReview}>
          {t("results")}
        </Button>
      </div>
    );
  const stop = game.status === "parked" ? "parked" : game.paused ? "paused" : game.clocks?.held && "held";
  const notices = [isNewlyRestored(log, mySeats) && t("restored"), stop && t(stop)].filter(Boolean);
  if (!notices.length) return null;
  return (
    <div class="game-banner" role="status">
      <p>{notices.join(" ")}</p>
    </div>
  );
}
