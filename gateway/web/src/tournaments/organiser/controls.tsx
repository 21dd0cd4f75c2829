import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { InputField } from "../../ui/Field";
import { Select } from "../../ui/Select";
import { catalogue } from "../../words/catalogue";
import { Choice } from "../Choice";
import { DurationField } from "../DurationField";
import { term } from "../terms";
import type { CommandKind } from "../types";
import { CorrectResult } from "./CorrectResult";
import { MoveFor } from "./MoveFor";
import { Order, type Subject } from "./Order";
import { Rewind } from "./Rewind";

const t = catalogue({
  time: ["Time to add", "Tempo a acrescentar"],
  whose: ["Whose clock", "Relógio de"],
  everybody: ["Everybody", "Todos"],
  who: ["Who comes in", "Quem entra"],
  account: ["A player with an account", "Um jogador com conta"],
  username: ["Username", "Nome de utilizador"],
});

export const BOTS = ["standard", "random"] as const;

export const CONTROLS: Record<CommandKind, ComponentType<Subject>> = {
  start: (subject) => <Order subject={subject} command={{ start: {} }} />,
  pause: (subject) => <Order subject={subject} command={{ pause: { game: subject.table?.game } }} />,
  resume: (subject) => <Order subject={subject} command={{ resume: { game: subject.table?.game } }} />,
  end_and_score: (subject) => (
    <Order grave subject={subject} command={{ end_and_score: { game: subject.table?.game } }} />
  ),
  remove: (subject) => (
    <Order grave subject={subject} command={subject.entrant && { remove: { entrant: subject.entrant.id } }} />
  ),
  add_time: AddTime,
  move_for: MoveFor,
  rewind: Rewind,
  correct_result: CorrectResult,
  substitute: Substitute,
};

function AddTime(subject: Subject) {
  const { table } = subject;
  const [seconds, setSeconds] = useState(300);
  const [seat, setSeat] = useState("");
  return (
    <Order
      subject={subject}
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
    </Order>
  );
}

function Substitute(subject: Subject) {
  const [who, setWho] = useState<"account" | (typeof BOTS)[number]>("account");
  const [username, setUsername] = useState("");
  const holder = who === "account" ? { username: username.trim() } : { bot: who };
  return (
    <Order
      grave
      subject={subject}
      command={subject.entrant && { substitute: { entrant: subject.entrant.id, ...holder } }}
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
    </Order>
  );
}
