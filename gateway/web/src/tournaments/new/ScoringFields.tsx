import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { InputField } from "../../ui/Field";
import { numberChoices, Select } from "../../ui/Select";
import { Choice } from "../Choice";
import { meaning, scoringTerm, TIE_BREAKS, term, termOption } from "../terms";
import { bestResults, type Draft, type FieldsProps } from "./draft";

const t = catalogue({
  scoring: ["Scoring", "Pontuação"],
  place: ["Place {place}", "{place}.º lugar"],
  stretched: [
    "At a larger or smaller table the scale is stretched, so that the average seat is worth the same.",
    "Numa mesa maior ou menor a escala é ajustada, para que o lugar médio valha o mesmo.",
  ],
  best: ["Results that count", "Resultados que contam"],
  all: ["All", "Todos"],
  one_best: ["Each player’s best of {rounds}", "O melhor de cada jogador, em {rounds}"],
  some: ["Each player’s best {count} of {rounds}", "Os {count} melhores de cada jogador, em {rounds}"],
  ties: ["Tie-breaks, in order", "Desempates, por ordem"],
  up: ["Move up: {name}", "Subir: {name}"],
});

export function ScoringFields({ draft, onChange }: FieldsProps) {
  const { scoring, points, rounds, tie_breaks: used } = draft;
  const order = (tie_breaks: Draft["tie_breaks"]) => onChange({ tie_breaks });
  const raise = (each: Draft["tie_breaks"][number], index: number) =>
    order(used.toSpliced(index, 1).toSpliced(index - 1, 0, each));
  return (
    <>
      <Choice
        label={t("scoring")}
        options={(["place", "share", "share_of_winner"] as const).map((value) => ({
          ...termOption(scoringTerm(value)),
          value,
        }))}
        value={scoring}
        onChange={(chosen) => onChange({ scoring: chosen })}
      />
      {scoring === "place" && (
        <>
          <div class="row">
            {points.map((each, index) => (
              <InputField
                key={index}
                label={t("place", { place: index + 1 })}
                class="tournament-short"
                type="number"
                required
                min={0}
                max={points[index - 1] || undefined}
                step="any"
                value={each}
                onValue={(typed) => onChange({ points: points.with(index, typed) })}
              />
            ))}
          </div>
          <small class="faint">{t("stretched")}</small>
        </>
      )}
      {rounds > 1 && (
        <Select
          label={t("best")}
          value={bestResults(draft)}
          choices={numberChoices(0, rounds - 1, (count) =>
            t(count > 1 ? "some" : count ? "one_best" : "all", { count, rounds }),
          )}
          onChange={(best_results) => onChange({ best_results })}
        />
      )}
      <fieldset class="tournament-group">
        <legend>{t("ties")}</legend>
        <ul class="tournament-lines">
          {[...used, ...TIE_BREAKS.filter((each) => !used.includes(each))].map((each, index) => {
            const on = index < used.length;
            return (
              <li key={each}>
                <label class="check tournament-grow tournament-tie">
                  <input
                    type="checkbox"
                    checked={on}
                    // One must stay on, since the server takes an empty list to mean all of them.
                    disabled={on && used.length === 1}
                    onChange={() => order(on ? used.filter((other) => other !== each) : [...used, each])}
                  />
                  <span>
                    {on && `${index + 1}. `}
                    {term(each)} <small class="faint">{meaning(each)}</small>
                  </span>
                </label>
                {on && index > 0 && (
                  <Button aria-label={t("up", { name: term(each) })} onClick={() => raise(each, index)}>
                    <svg width="14" height="14" viewBox="0 0 14 14" aria-hidden="true">
                      <path d="M7 13V2M2 7l5-5 5 5" fill="none" stroke="currentColor" stroke-width="2" />
                    </svg>
                  </Button>
                )}
              </li>
            );
          })}
        </ul>
      </fieldset>
    </>
  );
}
