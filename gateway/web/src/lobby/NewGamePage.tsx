import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { GuestName } from "../account/GuestName";
import { api, idempotencyKey, unwrap } from "../api/client";
import { ensurePlayer } from "../api/guest";
import { catalogue } from "../i18n/catalogue";
import { seatsFor, titleOrFirst, titles } from "../titles";
import { Button } from "../ui/Button";
import { Check } from "../ui/Field";
import { useAction } from "../ui/hooks";
import { Failure } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { useTitle } from "../ui/title";
import { type Clock, ClockFields } from "./ClockFields";
import { OptionsFields } from "./OptionsFields";
import type { Options } from "./options";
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
  const [titleId, setTitleId] = useState(query.title);
  const title = titleOrFirst(titleId);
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
  const choices = Array.from({ length: seatsFor(title, wanted.length) }, (_, seat): SeatChoice => {
    const choice = wanted[seat] ?? { kind: "standard" };
    return flags.private && choice.kind === "open" ? { kind: "link" } : choice;
  });

  function create(event: Event) {
    event.preventDefault();
    run(async () => {
      const me = await ensurePlayer(name);
      const seats = await Promise.all(choices.map((choice) => invitation(choice, me.id)));
      const { shuffle, ...kind } = flags;
      const body = {
        title: title.id,
        seats: shuffle ? shuffled(seats) : seats,
        options: options[title.id],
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
        {titles.value.map(({ id, name }) => (
          <label key={id}>
            <TitleArt title={id} />
            <span class="check">
              <input type="radio" name="title" checked={id === title.id} onChange={() => setTitleId(id)} />
              {name}
            </span>
          </label>
        ))}
      </fieldset>
      <Panel title={t("players")}>
        <GuestName hint={t("nameHint")} value={name} onValue={setName} />
        <SeatFields value={choices} title={title} hidden={flags.private} onChange={setWanted} />
        {flag("shuffle")}
      </Panel>
      <Panel title={t("options")}>
        <OptionsFields
          title={title}
          value={options[title.id]}
          onChange={(chosen) => setOptions({ ...options, [title.id]: chosen })}
        />
      </Panel>
      <Panel title={t("table")}>
        <ClockFields value={clock} onChange={setClock} />
        <div>
          {flag("private")}
          {flag("rated")}
        </div>
      </Panel>
      <Failure error={error} />
      <Button type="submit" tone="primary" disabled={busy}>
        {t("create")}
      </Button>
    </form>
  );
}
