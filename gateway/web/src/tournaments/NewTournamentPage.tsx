import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { GuestName } from "../account/GuestName";
import { api, idempotencyKey, unwrap } from "../api/client";
import { ensurePlayer } from "../api/guest";
import { catalogue } from "../i18n/catalogue";
import { Button } from "../ui/Button";
import { useAction } from "../ui/hooks";
import { Failure } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { useTitle } from "../ui/title";
import { Choice } from "./Choice";
import { changed, type Draft, newDraft, regulationsOf, type StartingPoint } from "./new/draft";
import { NameField, RegulationsFields } from "./new/RegulationsFields";

const t = catalogue({
  title: ["Organise a tournament", "Organizar um torneio"],
  intro: [
    "A name is all it needs. You can change the regulations until it starts.",
    "Basta um nome. Pode alterar o regulamento até ao início.",
  ],
  point: ["Starting point", "Ponto de partida"],
  open: ["Simple tournament", "Torneio simples"],
  open_hint: ["Three live rounds, which run by themselves.", "Três rondas ao vivo, que decorrem sozinhas."],
  season: ["League season", "Época de liga"],
  season_hint: [
    "Four games each, over days, with promotion and relegation.",
    "Quatro partidas por jogador, ao longo de dias, com subidas e descidas.",
  ],
  convention: ["Convention", "Convenção"],
  convention_hint: [
    "The best two of three heats count. Then come semifinals and a final.",
    "Contam as duas melhores de três eliminatórias. Seguem-se meias-finais e final.",
  ],
  create: ["Create the tournament", "Criar o torneio"],
});

export default function NewTournamentPage() {
  useTitle(t("title"));
  const { route } = useLocation();
  const [point, setPoint] = useState<StartingPoint>("open");
  const [draft, setDraft] = useState(() => newDraft(point));
  const [ownName, setOwnName] = useState("");
  const { run, busy, error } = useAction();
  const fields = { draft, onChange: (change: Partial<Draft>) => setDraft((old) => changed(old, change)) };

  function create(event: Event) {
    event.preventDefault();
    run(async () => {
      await ensurePlayer(ownName);
      const { id } = await unwrap(
        api.POST("/v1/tournaments", { params: { header: idempotencyKey() }, body: regulationsOf(draft) }),
      );
      route(`/tournaments/${id}`);
    });
  }

  return (
    <form class="page tournament-form" onSubmit={create}>
      <h1>{t("title")}</h1>
      <p class="faint">{t("intro")}</p>
      <Panel>
        <NameField {...fields} />
        <GuestName value={ownName} onValue={setOwnName} />
        <Choice
          label={t("point")}
          options={(["open", "season", "convention"] as const).map((value) => ({
            value,
            name: t(value),
            hint: t(`${value}_hint`),
          }))}
          value={point}
          onChange={(chosen) => {
            setPoint(chosen);
            setDraft(newDraft(chosen, draft));
          }}
        />
      </Panel>
      <RegulationsFields key={point} {...fields} />
      <Failure error={error} />
      <Button type="submit" tone="primary" disabled={busy}>
        {t("create")}
      </Button>
    </form>
  );
}
