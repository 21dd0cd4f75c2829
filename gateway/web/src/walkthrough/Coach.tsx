import { catalogue, language } from "../i18n/catalogue";
import { Button } from "../ui/Button";
import type { Step, Text } from "./script";

const t = catalogue({
  guide: ["Guide", "Guia"],
  count: ["Step {number} of {count}", "Passo {number} de {count}"],
  back: ["Back", "Anterior"],
  next: ["Next", "Seguinte"],
  again: ["Start again", "Recomeçar"],
  playOn: ["Play on", "Continuar"],
  past: ["You are looking back.", "Está a rever um passo."],
  astray: ["For now, keep to the guide's move.", "Por agora, faça a jogada do guia."],
});

const read = (text: Text) => text[language.value] ?? text.en;

interface Props {
  step: Step;
  steps: Step[];
  game: string;
  busy: boolean;
  past: boolean;
  /** The learner has tried a move that the guide did not ask for. */
  offScript: boolean;
  onBack(): void;
  onNext(): void;
  onRestart(): void;
}

export function Coach({ step, steps, game, busy, past, offScript, onBack, onNext, onRestart }: Props) {
  const number = steps.indexOf(step) + 1;
  const count = t("count", { number, count: steps.length });
  const last = number === steps.length;
  return (
    <section class="walkthrough-coach" aria-label={t("guide")}>
      <progress value={number} max={steps.length} aria-label={count} />
      <div class="walkthrough-lesson" aria-live="polite">
        <h2>{read(step.heading)}</h2> <span class="faint small">{count}</span>
        <p>
          {read(step.why)} {offScript && `${t("astray")} `}
          <strong>{past ? t("past") : read(step.task)}</strong>
        </p>
      </div>
      {/* A disabled button would lose the focus, and a keyboard's user their place. */}
      <div class="row">
        <Button tone="quiet" onClick={onRestart}>
          {t("again")}
        </Button>
        <Button aria-disabled={busy || number === 1} onClick={() => busy || number === 1 || onBack()}>
          {t("back")}
        </Button>
        {last ? (
          <a class="button primary" href={`/games/${game}`}>
            {t("playOn")}
          </a>
        ) : (
          <Button aria-disabled={busy} onClick={() => busy || onNext()}>
            {t("next")}
          </Button>
        )}
      </div>
    </section>
  );
}
