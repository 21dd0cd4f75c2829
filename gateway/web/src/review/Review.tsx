import { useLocation } from "preact-iso";
import { api, session, unwrap } from "../api/client";
import type { Game, Schema } from "../api/types";
import { rematch } from "../game/rematch";
import { catalogue } from "../i18n/catalogue";
import { Button } from "../ui/Button";
import { useAction, useLoad } from "../ui/hooks";
import { Failure, Pending } from "../ui/Notice";
import { Progress } from "./Progress";
import { Runs } from "./Runs";
import { Standings } from "./Standings";
import "./Review.css";

const t = catalogue({
  over: ["How the game went", "Como correu o jogo"],
  running: ["The game so far", "O jogo até agora"],
  back: ["Back to the table", "Voltar à mesa"],
  rematch: ["Rematch", "Desforra"],
  tournament: ["Go to the tournament", "Ir para o torneio"],
});

interface Props {
  game: Game;
  components: Schema<"game.v1.Components">;
  names: string[];
  /** Shows the table at a version, with a remark on it. */
  onShow(version: number, remark?: string): void;
  onClose(): void;
}

export function Review({ game, components, names, onShow, onClose }: Props) {
  const { route } = useLocation();
  const action = useAction();
  const { id, finished, tournament } = game;
  const scores = useLoad(
    () => unwrap(api.GET("/v1/games/{id}/scores", { params: { path: { id } } })),
    [id, finished],
  );
  const rounds = scores.data?.rounds;
  const me = session.value?.id;
  const played = me && game.seats.some((seat) => seat.player === me || seat.played_for === me);
  return (
    <div class="review">
      <div class="page">
        <div class="row spread">
          <h2 class="review-title">{t(finished ? "over" : "running")}</h2>
          <div class="row">
            <Button onClick={onClose}>{t("back")}</Button>
            {tournament && (
              <a class="button primary" href={`/tournaments/${tournament}`}>
                {t("tournament")}
              </a>
            )}
            {finished && played && !tournament && (
              <Button
                tone="primary"
                disabled={action.busy}
                onClick={() => action.run(async () => route(await rematch(game)))}
              >
                {t("rematch")}
              </Button>
            )}
          </div>
        </div>
        <Failure error={action.error} />
        <div class="review-top">
          <Standings
            game={game}
            names={names}
            latest={rounds?.at(-1)?.scores}
            currency={components.rail?.currency}
          />
          {rounds ? (
            <Progress {...{ rounds, components, names, onShow }} />
          ) : (
            <Pending error={scores.error} />
          )}
        </div>
        {components.rail && <Runs {...{ id, finished, names, onShow }} currency={components.rail.currency} />}
      </div>
    </div>
  );
}
