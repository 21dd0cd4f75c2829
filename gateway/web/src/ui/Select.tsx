import { Field } from "./Field";

interface Props<Value extends string | number> {
  label?: string;
  value: Value;
  /** Pairs of value and label. */
  choices: readonly (readonly [Value, string])[];
  onChange(value: NoInfer<Value>): void;
}

/** A select with no visible label. `label`, if given, names it for a screen reader. */
export function BareSelect<Value extends string | number>({ label, value, choices, onChange }: Props<Value>) {
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onChange(choices[event.currentTarget.selectedIndex]?.[0] ?? value)}
    >
      {choices.map(([choice, words]) => (
        <option key={choice} value={choice}>
          {words}
        </option>
      ))}
    </select>
  );
}

export function Select<Value extends string | number>({
  label,
  hint,
  ...select
}: Props<Value> & { label: string; hint?: string }) {
  return (
    <Field label={label} hint={hint}>
      <BareSelect {...select} />
    </Field>
  );
}

/** The choices from `min` to `max`, each named by `name`. */
export function numberChoices(min: number, max: number, name: (value: number) => string = String) {
  return Array.from({ length: max - min + 1 }, (_, index) => [min + index, name(min + index)] as const);
}
