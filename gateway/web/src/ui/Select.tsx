import { Field } from "./Field";

interface Props<Value extends string | number> {
  label: string;
  hint?: string;
  value: Value;
  /** Pairs of value and label. */
  choices: readonly (readonly [Value, string])[];
  onChange(value: NoInfer<Value>): void;
}

export function Select<Value extends string | number>({
  label,
  hint,
  value,
  choices,
  onChange,
}: Props<Value>) {
  return (
    <Field label={label} hint={hint}>
      <select
        value={value}
        onChange={(event) => onChange(choices[event.currentTarget.selectedIndex]?.[0] ?? value)}
      >
        {choices.map(([choice, words]) => (
          <option key={choice} value={choice}>
            {words}
          </option>
        ))}
      </select>
    </Field>
  );
}
