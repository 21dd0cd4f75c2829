import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { GuestName } from "../account/GuestName";
import { api, idempotencyKey, unwrap } from "../api/client";
import { ensurePlayer } from "../api/guest";
import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { ClockFields } from "../lobby/ClockFields";
import { OptionsFields } from "../lobby/OptionsFields";
import { seatsFor, titleOrFirst, titles } from "../titles";
import { Button } from "../ui/Button";
import { InputField } from "../ui/Field";
import { useAction } from "../ui/hooks";
import { Failure } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { useTitle } from "../ui/title";
import { Choice } from "./Choice";
import { DurationField } from "./DurationField";
import { FormatFields } from "./new/FormatFields";
import { type Scoring, ScoringFields } from "./new/ScoringFields";
import { meaning, SWITCHES, TIE_BREAKS, term } from "./terms";
import "./tournaments.css";

const t = catalogue({
  title: ["Organise a tournament", "Organizar um torneio"],
  intro: [
    "A name is all it needs. The regulations cannot be changed once it is created.",
    "Basta um nome. O regulamento não pode ser alterado depois de criado.",
  ],
  name: ["Name of the tournament", "Nome do torneio"],
  game: ["Game", "Jogo"],
  format: ["Rounds and tables", "Rondas e mesas"],
  points: ["Points", "Pontos"],
  time: ["Time", "Tempo"],
  entry: ["Entry and fairness", "Inscrições e equidade"],
  starts: ["Start by itself at", "Começar sozinho em"],
  starts_hint: [
    "In your time zone. Leave it empty to start by hand.",
    "No seu fuso horário. Deixe em branco para iniciar à mão.",
  ],
  round: ["Longest round", "Duração máxima da ronda"],
  round_hint: [
    "Open tables are then scored as they stand.",
    "As mesas por acabar são então pontuadas como estão.",
  ],
  no_show: ["Wait for a no-show", "Espera por quem falta"],
  no_show_hint: [
    "Whoever has made no first move by then places last. Keep it shorter than their clock.",
    "Quem não tiver feito a primeira jogada fica em último. Deve ser mais curta do que o relógio.",
  ],
  untimed: [
    "With no clock and no longest round, one absent player holds up everybody until you step in.",
    "Sem relógio nem duração máxima, um jogador ausente atrasa todos até o organizador intervir.",
  ],
  create: ["Create the tournament", "Criar o torneio"],
});

type Draft = Schema<"tournaments.v1.RegulationsInput">;

const DEFAULT_DRAFT: Draft = {
  name: "",
  title: "",
  format: "swiss",
  rounds: 3,
  table_size: 4,
  clock: { live: { bank_seconds: 3600, increment_seconds: 10 } },
};
const defaultPoints = (seats = 0) =>
  Array.from({ length: seats }, (_, place) => String([5, 3, 2, 1][place] ?? 0));

/** The draft for another title, with that title's default options and a table that it allows. */
function withTitle(draft: Draft, id?: string): Draft {
  const title = titleOrFirst(id);
  return {
    ...draft,
    title: title.id,
    options: undefined,
    table_size: seatsFor(title, draft.table_size ?? 0),
  };
}

export default function NewTournamentPage() {
  useTitle(t("title"));
  const { route } = useLocation();
  const [draft, setDraft] = useState(() => withTitle(DEFAULT_DRAFT));
  const title = titleOrFirst(draft.title);
  const [scoring, setScoring] = useState<Scoring>({
    scoring: "place",
    points: defaultPoints(draft.table_size),
    tie_breaks: TIE_BREAKS,
  });
  const [ownName, setOwnName] = useState("");
  const { run, busy, error } = useAction();

  function set(change: Partial<Draft>) {
    setDraft({ ...draft, ...change });
    if (change.table_size && change.table_size !== draft.table_size)
      setScoring({ ...scoring, points: defaultPoints(change.table_size) });
  }

  function create(event: Event) {
    event.preventDefault();
    run(async () => {
      await ensurePlayer(ownName);
      const body: Draft = {
        ...draft,
        starts_at: draft.starts_at && new Date(draft.starts_at).toISOString(),
        scoring: scoring.scoring,
        place_points: scoring.scoring === "place" ? scoring.points.map(Number) : [],
        tie_breaks: scoring.tie_breaks,
      };
      const { id } = await unwrap(
        api.POST("/v1/tournaments", { params: { header: idempotencyKey() }, body }),
      );
      route(`/tournaments/${id}`);
    });
  }

  return (
    <form class="page tournament-form" onSubmit={create}>
      <h1>{t("title")}</h1>
      <p class="faint">{t("intro")}</p>
      <Panel>
        <InputField
          label={t("name")}
          required
          maxLength={100}
          value={draft.name}
          onValue={(value) => set({ name: value })}
        />
        <GuestName value={ownName} onValue={setOwnName} />
        <Choice
          label={t("game")}
          options={titles.value.map(({ id, name }) => ({ value: id, name }))}
          value={draft.title}
          onChange={(id) => set(withTitle(draft, id))}
        />
        <OptionsFields title={title} value={draft.options} onChange={(options) => set({ options })} />
      </Panel>
      <Panel title={t("format")}>
        <FormatFields value={draft} title={title} onChange={set} />
      </Panel>
      <Panel title={t("points")}>
        <ScoringFields value={scoring} onChange={setScoring} />
      </Panel>
      <Panel title={t("time")}>
        <ClockFields value={draft.clock} onChange={(clock) => set({ clock })} />
        {!draft.clock && !draft.round_seconds && <p class="notice">{t("untimed")}</p>}
        <div class="grid">
          <DurationField
            label={t("round")}
            hint={t("round_hint")}
            initial={0}
            onChange={(round_seconds) => set({ round_seconds })}
          />
          <DurationField
            label={t("no_show")}
            hint={t("no_show_hint")}
            initial={0}
            onChange={(no_show_seconds) => set({ no_show_seconds })}
          />
          <InputField
            label={t("starts")}
            hint={t("starts_hint")}
            type="datetime-local"
            min={localNow()}
            onValue={(value) => set({ starts_at: value })}
          />
        </div>
      </Panel>
      <Panel title={t("entry")}>
        {SWITCHES.map((each) => (
          <label key={each} class="check tournament-tie">
            <input
              type="checkbox"
              checked={!!draft[each]}
              onChange={(event) => set({ [each]: event.currentTarget.checked })}
            />
            <span>
              <b>{term(each)}</b> <small class="faint">{meaning(each)}</small>
            </span>
          </label>
        ))}
      </Panel>
      <Failure error={error} />
      <Button type="submit" tone="primary" disabled={busy}>
        {t("create")}
      </Button>
    </form>
  );
}

/** The local time, as the earliest start: one in the past would end the tournament at once for lack of entrants. */
function localNow(): string {
  return new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
