import { catalogue } from "../../i18n/catalogue";
import { ClockFields } from "../../lobby/ClockFields";
import { InputField } from "../../ui/Field";
import { Panel } from "../../ui/Panel";
import { DurationField } from "../DurationField";
import { meaning, SWITCHES, term } from "../terms";
import { type FieldsProps, offers } from "./draft";
import { FormatFields } from "./FormatFields";
import { ScoringFields } from "./ScoringFields";
import { StartField } from "./StartField";
import { TitleFields } from "./TitleFields";
import "../tournaments.css";
import "./regulations.css";

const t = catalogue({
  name: ["Name of the tournament", "Nome do torneio"],
  format: ["Rounds and tables", "Rondas e mesas"],
  games: ["What is played", "O que se joga"],
  points: ["Points", "Pontos"],
  time: ["Time", "Tempo"],
  entry: ["Entry and fairness", "Inscrições e equidade"],
  round: ["Longest round", "Duração máxima da ronda"],
  game: ["Longest game", "Duração máxima da partida"],
  round_hint: [
    "Open tables are then scored as they stand.",
    "As mesas por acabar são então pontuadas como estão.",
  ],
  no_show: ["Wait for a no-show", "Espera por quem falta"],
  no_show_hint: [
    "Whoever has made no first move by then places last. Keep it shorter than their clock.",
    "Quem não tiver feito a primeira jogada fica em último. Deve ser mais curta do que o relógio.",
  ],
  disputes_hint: [
    "Time to correct a result before the next pairing, or the end. You can cut it short.",
    "Tempo para corrigir um resultado antes do emparelhamento seguinte, ou do fim. Pode encurtá-lo.",
  ],
  no_pause: ["None", "Nenhuma"],
  reviewed: [
    "At that time the pairings are only drawn. Nobody plays until you have reviewed them.",
    "A essa hora só é feito o emparelhamento. Ninguém joga até o organizador o rever.",
  ],
  untimed: [
    "With no clock and no longest round, one absent player holds up everybody until you step in.",
    "Sem relógio nem duração máxima, um jogador ausente atrasa todos até o organizador intervir.",
  ],
});

export function NameField({ draft, onChange }: FieldsProps) {
  return (
    <InputField
      label={t("name")}
      required
      maxLength={100}
      value={draft.name}
      onValue={(name) => onChange({ name })}
    />
  );
}

/** Every regulation but the name. Some fields keep what was typed, so give this a new key with a new draft. */
export function RegulationsFields(props: FieldsProps) {
  const { draft, onChange } = props;
  return (
    <>
      <Panel title={t("format")}>
        <FormatFields {...props} />
      </Panel>
      <Panel title={t("games")}>
        <TitleFields {...props} />
      </Panel>
      <Panel title={t("points")}>
        <ScoringFields {...props} />
      </Panel>
      <Panel title={t("time")}>
        <TimeFields {...props} />
      </Panel>
      <Panel title={t("entry")}>
        {SWITCHES.filter((each) => offers(draft, each)).map((each) => (
          <label key={each} class="check tournament-tie">
            <input
              type="checkbox"
              checked={!!draft[each]}
              onChange={(event) => onChange({ [each]: event.currentTarget.checked })}
            />
            <span>
              <b>{term(each)}</b> <small class="faint">{meaning(each)}</small>
            </span>
          </label>
        ))}
      </Panel>
    </>
  );
}

function TimeFields({ draft, onChange }: FieldsProps) {
  return (
    <>
      <ClockFields value={draft.clock} onChange={(clock) => onChange({ clock })} />
      {!draft.clock && !draft.round_seconds && <p class="notice">{t("untimed")}</p>}
      <div class="grid">
        <DurationField
          label={t(draft.format === "groups" ? "game" : "round")}
          hint={t("round_hint")}
          initial={draft.round_seconds ?? 0}
          onChange={(round_seconds) => onChange({ round_seconds })}
        />
        <DurationField
          label={t("no_show")}
          hint={t("no_show_hint")}
          initial={draft.no_show_seconds ?? 0}
          onChange={(no_show_seconds) => onChange({ no_show_seconds })}
        />
        <DurationField
          label={term("disputes")}
          hint={t("disputes_hint")}
          placeholder={t("no_pause")}
          initial={draft.dispute_seconds ?? 0}
          onChange={(dispute_seconds) => onChange({ dispute_seconds })}
        />
        <StartField initial={draft.starts_at} onChange={(starts_at) => onChange({ starts_at })} />
      </div>
      {draft.starts_at && draft.review_pairings && <p class="notice">{t("reviewed")}</p>}
    </>
  );
}
