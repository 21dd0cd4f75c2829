import { useState } from "preact/hooks";
import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { Check, InputField } from "../ui/Field";
import { Select } from "../ui/Select";
import { NumberField } from "./NumberField";
import "./fields.css";

export type Clock = Schema<"game.v1.ClockInput">;

const t = catalogue({
  clock: ["Clock", "Relógio"],
  none: ["No clock", "Sem relógio"],
  live: ["Live: in one sitting", "Ao vivo: de uma assentada"],
  correspondence: ["Correspondence: over days", "Por correspondência: vários dias"],
  bank: ["Minutes for each player", "Minutos por jogador"],
  increment: ["Seconds gained with each move", "Segundos ganhos por jogada"],
  hours: ["Hours for each move", "Horas por jogada"],
  timeout: ["When time runs out", "Quando o tempo acaba"],
  safe: ["A safe move is made", "É feita uma jogada segura"],
  bot: ["A bot takes the seat", "Um bot fica com o lugar"],
  forfeit: ["The player places last", "O jogador fica em último"],
  pause: ["Stop the clocks at night", "Parar os relógios à noite"],
  start: ["The night starts", "A noite começa"],
  end: ["The night ends", "A noite acaba"],
  zone: ["Time zone", "Fuso horário"],
});

const DEFAULT_CLOCKS = {
  live: { live: { bank_seconds: 3600, increment_seconds: 10 } },
  correspondence: { correspondence: { hours_per_move: 24 } },
};

/** The fields of a time control. An undefined value means an untimed game. */
export function ClockFields({
  value,
  onChange,
}: {
  value: Clock | undefined;
  onChange(value: Clock | undefined): void;
}) {
  const { live, correspondence, on_timeout } = value ?? {};
  const night = correspondence?.nightly_pause;
  const setNight = (nightly_pause: typeof night) =>
    onChange({ on_timeout, correspondence: { ...correspondence, nightly_pause } });
  const localZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A bank that was set through the API need not be whole minutes.
  const [fractional] = useState((live?.bank_seconds ?? 0) % 60 > 0);
  return (
    <div class="lobby-fields">
      <Select
        label={t("clock")}
        value={live ? "live" : correspondence ? "correspondence" : "none"}
        choices={(["none", "live", "correspondence"] as const).map((pace) => [pace, t(pace)] as const)}
        onChange={(pace) => onChange(pace === "none" ? undefined : { on_timeout, ...DEFAULT_CLOCKS[pace] })}
      />
      {value && (
        <Select<NonNullable<Clock["on_timeout"]>>
          label={t("timeout")}
          value={on_timeout ?? "default_move"}
          choices={[
            ["default_move", t("safe")],
            ["bot", t("bot")],
            ["forfeit", t("forfeit")],
          ]}
          onChange={(on_timeout) => onChange({ ...value, on_timeout })}
        />
      )}
      {live && (
        <>
          <NumberField
            label={t("bank")}
            min={fractional ? 0 : 1}
            max={1440}
            step={fractional ? "any" : undefined}
            value={live.bank_seconds && live.bank_seconds / 60}
            onChange={(minutes) =>
              onChange({ on_timeout, live: { ...live, bank_seconds: minutes && minutes * 60 } })
            }
          />
          <NumberField
            label={t("increment")}
            min={0}
            max={3600}
            value={live.increment_seconds}
            onChange={(increment_seconds) => onChange({ on_timeout, live: { ...live, increment_seconds } })}
          />
        </>
      )}
      {correspondence && (
        <>
          <NumberField
            label={t("hours")}
            min={1}
            max={336}
            value={correspondence.hours_per_move}
            onChange={(hours_per_move) =>
              onChange({ on_timeout, correspondence: { ...correspondence, hours_per_move } })
            }
          />
          <Check
            label={t("pause")}
            checked={!!night}
            onChange={(on) =>
              setNight(on ? { start: "22:00", end: "08:00", time_zone: localZone } : undefined)
            }
          />
        </>
      )}
      {night && (
        <>
          {(["start", "end"] as const).map((edge) => (
            <InputField
              key={edge}
              label={t(edge)}
              type="time"
              required
              value={night[edge]}
              onValue={(value) => setNight({ ...night, [edge]: value })}
            />
          ))}
          <Select
            label={t("zone")}
            value={night.time_zone ?? localZone}
            choices={[
              ...new Set([localZone, night.time_zone ?? localZone, ...Intl.supportedValuesOf("timeZone")]),
            ].map((zone) => [zone, zone.replaceAll("_", " ")] as const)}
            onChange={(time_zone) => setNight({ ...night, time_zone })}
          />
        </>
      )}
    </div>
  );
}
