import { Field } from "./Field";

interface Props<Value extends string> {
  label: string;
  hint?: string;
  value: Value;
  /** Each value with its words. */
  choices: readonly (readonly [Value, string])[];
  onChange(value: Value): void;
}

export function Select<Value extends string>({ label, hint, value, choices, onChange }: Props<Value>) {
  return (
    <Field label={label} hint={hint}>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
        {choices.map(([choice, words]) => (
          <option key={choice} value={choice}>
            {words}
          </option>
        ))}
      </select>
    </Field>
  );
}
