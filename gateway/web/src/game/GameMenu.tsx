import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, idempotencyKey, unwrap } from "../api/client";
import { ensurePlayer } from "../api/guest";
import { catalogue } from "../i18n/catalogue";
import { titleName } from "../titles";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { useAction } from "../ui/hooks";
import { Failure } from "../ui/Notice";
import { save } from "../ui/save";
import { GameSettings } from "./GameSettings";
import { Invitation } from "./Invitation";
import { Resign } from "./Resign";
import { linkTo } from "./seatLinks";
import type { GameContext } from "./useGame";
import type { History } from "./useHistory";

const t = catalogue({
  link: ["Link to this game", "Ligação para este jogo"],
  public: ["Anyone who has it can watch.", "Quem a tiver pode assistir."],
  private: ["Only this game's players can open it.", "Só os jogadores deste jogo a podem abrir."],
  review: ["Review the game", "Analisar o jogo"],
  tournament: ["Go to the tournament", "Ir para o torneio"],
  export: ["Export", "Exportar"],
  fork: ["Play on from move {index}", "Continuar a partir da jogada {index}"],
  forkHint: [
    "Pick a move in the history to play on from there, in a copy where you hold every seat.",
    "Escolha uma jogada no histórico para continuar daí, numa cópia em que todos os lugares são seus.",
  ],
  later: [
    "Once the game is over, you can export it or play on from any move.",
    "Quando o jogo acabar, pode exportá-lo ou continuar a partir de qualquer jogada.",
  ],
  embargoed: [
    "You can export it or play on once the other tables have finished.",
    "Pode exportá-lo ou continuar quando as outras mesas acabarem.",
  ],
  resign: ["Resign", "Desistir"],
  fair: ["Dice and draws", "Dados e sorteios"],
  fairHint: [
    "They all come from one seed. Its hash is public from the start, and the seed at the end, so anyone can check them.",
    "Vêm todos de uma semente. O seu hash é público desde o início, e a semente no fim, para que todos os possam verificar.",
  ],
  hash: ["The seed's hash (SHA-256)", "Hash da semente (SHA-256)"],
  seed: ["The seed", "A semente"],
});

interface Props {
  context: GameContext;
  history: History;
  onReview(): void;
  onClose(): void;
}

export function GameMenu({ context, history, onReview, onClose }: Props) {
  const { game, mySeats } = context;
  const { route } = useLocation();
  const action = useAction();
  const [resigning, setResigning] = useState(false);
  if (resigning) return <Resign context={context} onClose={onClose} />;

  const path = { id: game.id };
  const locked = !game.seed || action.busy;
  const download = () =>
    action.run(async () => {
      const file = await unwrap(api.GET("/v1/games/{id}/export", { params: { path }, parseAs: "blob" }));
      save(file, `${game.title}-${game.id}.json`);
    });
  const fork = () =>
    action.run(async () => {
      await ensurePlayer();
      const body = { version: history.moments[history.index]?.version };
      const { id } = await unwrap(
        api.POST("/v1/games/{id}/fork", { params: { path, header: idempotencyKey() }, body }),
      );
      route(`/games/${id}`);
    });
  function review() {
    onReview();
    onClose();
  }

  return (
    <Dialog title={titleName(game.title)} onClose={onClose}>
      <GameSettings game={game} />
      <Invitation
        link={linkTo(game.id)}
        label={t("link")}
        hint={t(game.private || game.embargoed ? "private" : "public")}
      />
      <div class="game-menu">
        <Button onClick={review}>{t("review")}</Button>
        {game.tournament && (
          <a class="button" href={`/tournaments/${game.tournament}`}>
            {t("tournament")}
          </a>
        )}
        {mySeats.length > 0 && !game.finished && (
          <Button tone="danger" onClick={() => setResigning(true)}>
            {t("resign")}
          </Button>
        )}
        {game.finished && (
          <Button disabled={locked} onClick={download}>
            {t("export")}
          </Button>
        )}
        {game.finished && history.past && (
          <Button disabled={locked} onClick={fork}>
            {t("fork", { index: history.index })}
          </Button>
        )}
      </div>
      <p class="faint small">{t(game.seed ? "forkHint" : game.finished ? "embargoed" : "later")}</p>
      <Failure error={action.error} />
      <details class="game-seed small">
        <summary>{t("fair")}</summary>
        <p class="faint">{t("fairHint")}</p>
        <dl>
          <dt>{t("hash")}</dt>
          <dd>{game.seed_hash}</dd>
          {game.seed && <dt>{t("seed")}</dt>}
          {game.seed && <dd>{game.seed}</dd>}
        </dl>
      </details>
    </Dialog>
  );
}
