import type { Update } from "../api/types";
import { Button } from "../ui/Button";
import { catalogue } from "../words/catalogue";
import { headline, remarks } from "./result";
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

/** A player is told until they have moved again, and a spectator until anybody has. */
export function isNewlyRestored(log: readonly Update[], mySeats: number[]): boolean {
  const isRestore = ({ facts }: Update) => facts.some(({ milestone }) => milestone === "restored");
  const isOwnMove = ({ move }: Update) => !!move && (!mySeats.length || mySeats.includes(move.seat ?? -1));
  return log.findLastIndex(isRestore) > log.findLastIndex(isOwnMove);
}

interface Props {
  sitting: Sitting;
  log: readonly Update[] | undefined;
  onReview(): void;
}

/** The result, or what has interrupted the game. */
export function Banner({ sitting: { game, names, mySeats }, log = [], onReview }: Props) {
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
  const told = [isNewlyRestored(log, mySeats) && t("restored"), stop && t(stop)].filter(Boolean);
  if (!told.length) return null;
  return (
    <div class="game-banner" role="status">
      <p>{told.join(" ")}</p>
    </div>
  );
}
