import { useLayoutEffect } from "preact/hooks";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { catalogue } from "../words/catalogue";
import { explain, say } from "../words/phrases";
import { gist } from "./lines";
import { mayUndo, undo } from "./Undo";
import type { Sitting } from "./useGame";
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

/** Elements that have their own use for the arrow keys. */
const ARROWED = "input, select, textarea, dialog, svg, [role=tab], .pan-zoom, .scroller, .game-seats";

interface Props {
  sitting: Sitting;
  history: History;
  /** Says more about this moment than the log does. */
  remark?: string;
  onClose(): void;
}

export function HistoryBar({ sitting, history, remark, onClose }: Props) {
  const { moments, index, past, show, error } = history;
  const count = Math.max(0, moments.length - 1);
  const go = (to: number) => show(moments[Math.min(Math.max(to, 0), count)]?.version);
  // Before the paint, or a key pressed just after it would step from the moment shown earlier.
  useLayoutEffect(() => {
    function step(event: KeyboardEvent) {
      const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: count }[event.key];
      const taken = event.target instanceof Element && event.target.closest(ARROWED);
      if (to === undefined || taken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      go(to);
    }
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  });

  const moment = moments[index];
  const fact = moment && index > 0 ? gist(moment) : undefined;
  const place = index > 0 ? t("move", { index, count }) : t("start");
  const line = error ? explain(error) : (remark ?? (fact ? say(fact.phrase, fact.text, sitting.names) : ""));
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
        {mayUndo(sitting) && (
          <Button
            disabled={sitting.busy || !past}
            onClick={async () => (await undo(sitting, moment?.version)) && onClose()}
          >
            <Icon name="undo" />
            <span class="game-wide">{t("undo")}</span>
          </Button>
        )}
        <Button tone="primary" onClick={onClose}>
          <Icon name="last" />
          <span class="game-wide">{t(sitting.game.finished ? "end" : "now")}</span>
        </Button>
      </div>
    </div>
  );
}
