import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { catalogue } from "../../i18n/catalogue";
import { InputField } from "../../ui/Field";
import { Select } from "../../ui/Select";
import { Choice } from "../Choice";
import { DurationField } from "../DurationField";
import { term } from "../terms";
import type { ACTIONS, Action } from "./actions";
import { CallReserve } from "./CallReserve";
import { CommandForm, type CommandTarget } from "./CommandForm";
import { CorrectResult } from "./CorrectResult";
import { DivideByRating, SetDivision } from "./divisions";
import { MoveFor } from "./MoveFor";
import { Penalise } from "./Penalise";
import { Rewind } from "./Rewind";
import { SetTitle } from "./SetTitle";

const t = catalogue({
  time: ["Time to add", "Tempo a acrescentar"],
  whose: ["Whose clock", "Relógio de"],
  everybody: ["Everybody", "Todos"],
  who: ["Who comes in", "Quem entra"],
  account: ["A player with an account", "Um jogador com conta"],
  username: ["Username", "Nome de utilizador"],
});

export const BOTS = ["standard", "random"] as const;

export const CONTROLS: Record<(typeof ACTIONS)[Action], ComponentType<CommandTarget>> = {
  start: (target) => <CommandForm target={target} command={{ start: {} }} />,
  pause: (target) => <CommandForm target={target} command={{ pause: { game: target.table?.game } }} />,
  resume: (target) => <CommandForm target={target} command={{ resume: { game: target.table?.game } }} />,
  end_and_score: (target) => (
    <CommandForm irreversible target={target} command={{ end_and_score: { game: target.table?.game } }} />
  ),
  remove: (target) => (
    <CommandForm
      irreversible
      target={target}
      command={target.entrant && { remove: { entrant: target.entrant.id } }}
    />
  ),
  delete: (target) => (
    <CommandForm
      irreversible
      target={target}
      command={target.entrant && { delete: { entrant: target.entrant.id } }}
    />
  ),
  end_disputes: (target) => <CommandForm target={target} command={{ end_disputes: {} }} />,
  redraw: (target) => <CommandForm target={target} command={{ redraw: {} }} />,
  start_round: (target) => (
    <CommandForm target={target} command={{ start_round: { draft_version: target.draft?.version } }} />
  ),
  set_title: SetTitle,
  set_division: SetDivision,
  divide_by_rating: DivideByRating,
  penalise: Penalise,
  call_reserve: CallReserve,
  add_time: AddTime,
  move_for: MoveFor,
  rewind: Rewind,
  correct_result: CorrectResult,
  substitute: Substitute,
};

function AddTime(target: CommandTarget) {
  const { table } = target;
  const [seconds, setSeconds] = useState(300);
  const [seat, setSeat] = useState("");
  return (
    <CommandForm
      target={target}
      command={{ add_time: { game: table?.game, seat: seat ? Number(seat) : undefined, seconds } }}
    >
      {table && (
        <Select
          label={t("whose")}
          value={seat}
          choices={[
            ["", t("everybody")],
            ...table.names.map((name, index) => [String(index), name] as const),
          ]}
          onChange={setSeat}
        />
      )}
      <DurationField required label={t("time")} initial={seconds} onChange={setSeconds} />
    </CommandForm>
  );
}

function Substitute(target: CommandTarget) {
  const [who, setWho] = useState<"account" | (typeof BOTS)[number]>("account");
  const [username, setUsername] = useState("");
  const holder = who === "account" ? { username: username.trim() } : { bot: who };
  return (
    <CommandForm
      irreversible
      target={target}
      command={target.entrant && { substitute: { entrant: target.entrant.id, ...holder } }}
    >
      <Choice
        label={t("who")}
        options={[
          { value: "account", name: t("account") },
          ...BOTS.map((bot) => ({ value: bot, name: term(bot) })),
        ]}
        value={who}
        onChange={setWho}
      />
      {who === "account" && (
        <InputField
          label={t("username")}
          required
          autocapitalize="none"
          value={username}
          onValue={setUsername}
        />
      )}
    </CommandForm>
  );
}
