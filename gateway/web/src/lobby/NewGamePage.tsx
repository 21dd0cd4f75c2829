import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { GuestName } from "../account/GuestName";
import { api, idempotencyKey, unwrap } from "../api/client";
import { ensurePlayer } from "../api/guest";
import { catalogue } from "../i18n/catalogue";
import { TITLES, useSeatLimits } from "../titles";
import { Button } from "../ui/Button";
import { Check } from "../ui/Field";
import { useAction } from "../ui/hooks";
import { Failure } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { useTitle } from "../ui/title";
import { type Clock, ClockFields } from "./ClockFields";
import { type Options, OptionsFields } from "./OptionsFields";
import { invitation, type SeatChoice, SeatFields } from "./SeatFields";
import { TitleArt } from "./TitleArt";
import "./lobby.css";

const t = catalogue({
  title: ["New game", "Novo jogo"],
  game: ["Game", "Jogo"],
  players: ["Players", "Jogadores"],
  nameHint: ["Optional. You play as a guest, with no account.", "Opcional. Joga como convidado, sem conta."],
  shuffle: ["Draw the playing order", "Sortear a ordem de jogo"],
  options: ["Options", "Opções"],
  table: ["At the table", "À mesa"],
  private: ["Private: only its players see it", "Privado: só os jogadores o veem"],
  rated: ["Rated: the result counts for ratings", "Pontuado: o resultado conta para a classificação"],
  create: ["Create the game", "Criar o jogo"],
});

function shuffled<T>(items: T[]): T[] {
  return items
    .map((item) => ({ item, sortKey: Math.random() }))
    .sort((a, b) => a.sortKey - b.sortKey)
    .map(({ item }) => item);
}

export default function NewGamePage() {
  const { query, route } = useLocation();
  const [title, setTitle] = useState(Object.keys(TITLES).find((id) => id === query.title) ?? "1882");
  const [name, setName] = useState("");
  const [wanted, setWanted] = useState<SeatChoice[]>([
    { kind: "me" },
    { kind: "standard" },
    { kind: "standard" },
  ]);
  const [options, setOptions] = useState<Record<string, Options>>({});
  const [clock, setClock] = useState<Clock>();
  const [flags, setFlags] = useState({ shuffle: false, private: false, rated: false });
  const { run, busy, error } = useAction();
  useTitle(t("title"));
  const { limits, error: limitsError } = useSeatLimits(title);
  const choices = wanted
    .slice(0, limits?.most)
    .map((choice): SeatChoice => (flags.private && choice.kind === "open" ? { kind: "link" } : choice));

  function create(event: Event) {
    event.preventDefault();
    run(async () => {
      const me = await ensurePlayer(name);
      const seats = await Promise.all(choices.map((choice) => invitation(choice, me.id)));
      const { shuffle, ...kind } = flags;
      const body = {
        title,
        seats: shuffle ? shuffled(seats) : seats,
        options: options[title],
        clock,
        ...kind,
      };
      const { id } = await unwrap(api.POST("/v1/games", { body, params: { header: idempotencyKey() } }));
      route(`/games/${id}`);
    });
  }

  const flag = (key: keyof typeof flags) => (
    <Check label={t(key)} checked={flags[key]} onChange={(on) => setFlags({ ...flags, [key]: on })} />
  );
  return (
    <form class="page lobby-new" onSubmit={create}>
      <h1>{t("title")}</h1>
      <fieldset class="lobby-titles" aria-label={t("game")}>
        {Object.entries(TITLES).map(([id, each]) => (
          <label key={id}>
            <TitleArt title={id} />
            <span class="check">
              <input type="radio" name="title" checked={id === title} onChange={() => setTitle(id)} />
              {each.name}
            </span>
          </label>
        ))}
      </fieldset>
      <Panel title={t("players")}>
        <GuestName hint={t("nameHint")} value={name} onValue={setName} />
        <SeatFields value={choices} limits={limits} hidden={flags.private} onChange={setWanted} />
        {flag("shuffle")}
      </Panel>
      <Panel title={t("options")}>
        <OptionsFields
          title={title}
          value={options[title]}
          onChange={(chosen) => setOptions({ ...options, [title]: chosen })}
        />
      </Panel>
      <Panel title={t("table")}>
        <ClockFields value={clock} onChange={setClock} />
        <div>
          {flag("private")}
          {flag("rated")}
        </div>
      </Panel>
      <Failure error={error ?? limitsError} />
      <Button type="submit" tone="primary" disabled={busy}>
        {t("create")}
      </Button>
    </form>
  );
}
