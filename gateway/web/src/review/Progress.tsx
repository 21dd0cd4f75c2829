import { useState } from "preact/hooks";
import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { money } from "../i18n/formats";
import { nameOf, textOf } from "../i18n/phrases";
import { Button } from "../ui/Button";
import { Panel, Scroller } from "../ui/Panel";
import { Seat } from "../ui/Seat";
import { BareSelect } from "../ui/Select";
import { Chart } from "./Chart";
import { roundName } from "./rounds";

const t = catalogue({
  worth: ["Net worth by round", "Património por ronda"],
  agendas: ["Agendas by round", "Agendas por ronda"],
  cards: ["Victory cards claimed", "Cartas de vitória obtidas"],
  measure: ["What to chart", "O que mostrar"],
  table: ["As a table", "Em tabela"],
  round: ["Round", "Ronda"],
  show: ["Show the end of {round}", "Mostrar o fim de {round}"],
  early: [
    "There is nothing to chart until a round has been played.",
    "Não há nada para mostrar antes de se jogar uma ronda.",
  ],
});

interface Props {
  rounds: Schema<"game.v1.RoundScores">[];
  components: Schema<"game.v1.Components">;
  names: string[];
  onShow(version: number): void;
}

/** Every seat's score, or their progress on one agenda, round by round. */
export function Progress({ rounds, components: { civilization, rail }, names, onShow }: Props) {
  const [tabled, setTabled] = useState(false);
  const [measure, setMeasure] = useState("");
  const title = t(civilization ? "agendas" : "worth");
  if (rounds.length < 2)
    return (
      <Panel title={title}>
        <p class="faint">{t("early")}</p>
      </Panel>
    );

  const measured = rounds.at(-1)?.measures.map(({ id }) => id) ?? [];
  const agendas = civilization?.agendas.filter(({ id }) => measured.includes(id)) ?? [];
  const agenda = agendas.find(({ id }) => id === measure);
  const format = rail ? (amount: number) => money(amount, rail.currency) : String;
  const points = rounds.map(({ round, version, scores, measures }) => ({
    version,
    label: roundName(round),
    values: agenda ? (measures.find(({ id }) => id === measure)?.values ?? scores.map(() => 0)) : scores,
  }));
  const toggle = (
    <Button aria-pressed={tabled} onClick={() => setTabled(!tabled)}>
      {t("table")}
    </Button>
  );
  return (
    <Panel title={title} aside={toggle}>
      {civilization && (
        <div class="row">
          <BareSelect
            label={t("measure")}
            value={measure}
            choices={[["", t("cards")], ...agendas.map((each) => [each.id, nameOf(each)] as const)]}
            onChange={setMeasure}
          />
          {agenda && <span class="faint small">{textOf(agenda)}</span>}
        </div>
      )}
      {tabled ? (
        <Scroller label={t("table")}>
          <table class="review-table" aria-label={title}>
            <thead>
              <tr>
                <th>{t("round")}</th>
                {names.map((name, seat) => (
                  <th key={seat} class="number">
                    <Seat seat={seat} name={name} />
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {points.map(({ label, version, values }) => (
                <tr key={label}>
                  <th scope="row">
                    <Button
                      tone="quiet"
                      aria-label={t("show", { round: label })}
                      onClick={() => onShow(version)}
                    >
                      {label}
                    </Button>
                  </th>
                  {values.map((value, seat) => (
                    <td key={seat} class="number">
                      {format(value)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      ) : (
        <Chart {...{ title, points, names, format }} goal={agenda?.at_least ?? civilization?.cards_to_win} />
      )}
    </Panel>
  );
}
