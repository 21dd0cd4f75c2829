import { useState } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { BareSelect } from "../ui/Select";
import { UNITS, type Unit, unitOf } from "./terms";

const t = catalogue({
  unit: ["Unit", "Unidade"],
  second: ["seconds", "segundos"],
  minute: ["minutes", "minutos"],
  hour: ["hours", "horas"],
  day: ["days", "dias"],
  none: ["No limit", "Sem limite"],
});

interface Props {
  label: string;
  hint?: string;
  /** In seconds. 0 leaves the field empty. */
  initial: number;
  required?: boolean;
  /** What an empty field means, if not that there is no limit. */
  placeholder?: string;
  onChange(seconds: number): void;
}

export function DurationField({ label, hint, initial, required, placeholder, onChange }: Props) {
  const [firstUnit] = useState<Unit>(unitOf(initial) ?? (initial ? "second" : "minute"));
  const [unit, setUnit] = useState(firstUnit);
  // Seconds are offered only to show a time that was set elsewhere.
  const units = (Object.keys(UNITS) as Unit[]).filter((each) => each !== "second" || each === firstUnit);
  const [count, setCount] = useState(initial ? String(initial / UNITS[unit]) : "");
  function change(newCount: string, newUnit: Unit) {
    setCount(newCount);
    setUnit(newUnit);
    onChange(Number(newCount) * UNITS[newUnit]);
  }
  return (
    <fieldset class="tournament-group">
      <legend>{label}</legend>
      <div class="row">
        <input
          class="tournament-count"
          type="number"
          aria-label={label}
          min={1}
          max={(365 * UNITS.day) / UNITS[unit]}
          required={required}
          placeholder={required ? undefined : (placeholder ?? t("none"))}
          value={count}
          onInput={(event) => change(event.currentTarget.value, unit)}
        />
        <BareSelect
          label={t("unit")}
          value={unit}
          choices={units.map((each) => [each, t(each)])}
          onChange={(each) => change(count, each)}
        />
      </div>
      {hint && <small class="faint">{hint}</small>}
    </fieldset>
  );
}
