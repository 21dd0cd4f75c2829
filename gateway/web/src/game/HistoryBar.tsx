import { useLayoutEffect } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { errorMessage, translate } from "../i18n/phrases";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { mainFact } from "./logLayout";
import { mayUndo, undo } from "./Undo";
import type { GameContext } from "./useGame";
import type { History } from "./useHistory";

const t = catalogue({
  slider: ["Move shown", "Jogada mostrada"],
  move: ["Move {index} of {count}", "Jogada {index} de {count}"],
  start: ["The start", "O início"],
  back: ["Previous move", "Jogada anterior"],
  forward: ["Next move", "Jogada seguinte"],
  now: ["Back to now", "Voltar ao presente"],
  end: ["To the end", "Ir para o fim"],
  undo: ["Undo to here", "Desfazer até aqui"],
});

/** Elements that handle arrow keys themselves. */
const USES_ARROW_KEYS = "input, select, textarea, dialog, svg, [role=tab], .pan-zoom, .scroller, .game-seats";

interface Props {
  context: GameContext;
  history: History;
  /** Text to show in place of the moment's log line. */
  remark?: string;
  onClose(): void;
}

export function HistoryBar({ context, history, remark, onClose }: Props) {
  const { moments, index, past, show, error } = history;
  const count = Math.max(0, moments.length - 1);
  const go = (to: number) => show(moments[Math.min(Math.max(to, 0), count)]?.version);
  // A layout effect: otherwise a key pressed just after a paint would step from the previous moment.
  useLayoutEffect(() => {
    function step(event: KeyboardEvent) {
      const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: count }[event.key];
      const taken = event.target instanceof Element && event.target.closest(USES_ARROW_KEYS);
      if (to === undefined || taken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      go(to);
    }
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  });

  const moment = moments[index];
  const fact = moment && index > 0 ? mainFact(moment) : undefined;
  const place = index > 0 ? t("move", { index, count }) : t("start");
  const line = error
    ? errorMessage(error)
    : (remark ?? (fact ? translate(fact.phrase, fact.text, context.names) : ""));
  return (
    <div class={past ? "game-history past" : "game-history"}>
      <div class="game-slider">
        <Button tone="quiet" aria-label={t("back")} onClick={() => go(index - 1)}>
          <Icon name="back" />
        </Button>
        <input
          type="range"
          min={0}
          max={count}
          value={index}
          aria-label={t("slider")}
          aria-valuetext={`${place}. ${line}`}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
        <Button tone="quiet" aria-label={t("forward")} onClick={() => go(index + 1)}>
          <Icon name="forward" />
        </Button>
      </div>
      <p class="small">
        <b>{place}</b> {line}
      </p>
      <div class="game-history-ends">
        {mayUndo(context) && (
          <Button
            disabled={context.busy || !past}
            onClick={async () => (await undo(context, moment?.version)) && onClose()}
          >
            <Icon name="undo" />
            <span class="game-wide">{t("undo")}</span>
          </Button>
        )}
        <Button tone="primary" onClick={onClose}>
          <Icon name="last" />
          <span class="game-wide">{t(context.game.finished ? "end" : "now")}</span>
        </Button>
      </div>
    </div>
  );
}
