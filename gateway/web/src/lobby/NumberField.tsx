import { Field } from "../ui/Field";

interface Props {
  label: string;
  hint?: string;
  min: number;
  max: number;
  optional?: boolean;
  value: number | undefined;
  onChange(value: number | undefined): void;
}

export function NumberField({ label, hint, min, max, optional, value, onChange }: Props) {
  return (
    <Field label={label} hint={hint}>
      <input
        type="number"
        inputMode="numeric"
        {...{ min, max }}
        required={!optional}
        value={value ?? ""}
        onInput={({ currentTarget }) =>
          onChange(currentTarget.value ? currentTarget.valueAsNumber : undefined)
        }
      />
    </Field>
  );
}
