import { useState } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { formatList } from "../i18n/formats";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { GameMenu } from "./GameMenu";
import { SeatStrip } from "./SeatStrip";
import { mayUndo, undo } from "./Undo";
import type { GameContext } from "./useGame";
import type { History } from "./useHistory";
import "./GameBar.css";

const t = catalogue({
  yours: ["Your turn", "É a sua vez"],
  hotSeat: ["Your turn, {names}", "É a sua vez, {names}"],
  theirs: ["Waiting for {names}", "À espera de {names}"],
  watching: ["Watching", "A assistir"],
  undo: ["Undo", "Desfazer"],
  history: ["History", "Histórico"],
  review: ["Review", "Análise"],
  menu: ["Game menu", "Menu do jogo"],
});

function turn({ game, names, mySeats }: GameContext): string {
  const named = (seats: number[]) => ({ names: formatList(seats.map((seat) => names[seat] ?? "")) });
  const mine = game.to_act.filter((seat) => mySeats.includes(seat));
  if (mine.length) return mySeats.length > 1 ? t("hotSeat", named(mine)) : t("yours");
  return game.to_act.length ? t("theirs", named(game.to_act)) : "";
}

interface Props {
  context: GameContext;
  readAt: number;
  history: History;
  /** Whether the history slider is shown. */
  browsing: boolean;
  reviewing: boolean;
  onBrowse(browsing: boolean): void;
  onReview(reviewing: boolean): void;
}

export function GameBar({ context, readAt, history, browsing, reviewing, onBrowse, onReview }: Props) {
  const [menu, setMenu] = useState(false);
  const { game, mySeats, busy } = context;
  const moved = history.moments.some(({ move }) => mySeats.includes(move?.seat ?? -1));
  return (
    <div class="game-bar">
      <SeatStrip context={context} readAt={readAt} />
      <p class="visually-hidden" role="status">
        {turn(context)}
      </p>
      {!mySeats.length && !game.finished && <span class="badge">{t("watching")}</span>}
      {mySeats.length > 0 && !game.finished && (
        <Button
          tone="quiet"
          disabled={busy || !moved || history.past || !mayUndo(context)}
          onClick={() => undo(context)}
        >
          <Icon name="undo" />
          <span class="game-wide">{t("undo")}</span>
        </Button>
      )}
      <Button tone="quiet" aria-pressed={browsing} onClick={() => onBrowse(!browsing)}>
        <Icon name="history" />
        <span class="game-wide">{t("history")}</span>
      </Button>
      <Button
        tone="quiet"
        class="game-desktop-only"
        aria-pressed={reviewing}
        onClick={() => onReview(!reviewing)}
      >
        <Icon name="chart" />
        {t("review")}
      </Button>
      <Button tone="quiet" aria-label={t("menu")} aria-haspopup="dialog" onClick={() => setMenu(true)}>
        <Icon name="more" />
      </Button>
      {menu && (
        <GameMenu
          context={context}
          history={history}
          onReview={() => onReview(true)}
          onClose={() => setMenu(false)}
        />
      )}
    </div>
  );
}
