import { InputField } from "../ui/Field";

interface Props {
  label: string;
  hint?: string;
  min: number;
  max: number;
  step?: "any";
  optional?: boolean;
  value: number | undefined;
  onChange(value: number | undefined): void;
}

export function NumberField({ optional, value, onChange, ...field }: Props) {
  return (
    <InputField
      {...field}
      type="number"
      inputMode="numeric"
      required={!optional}
      value={value ?? ""}
      onValue={(text) => onChange(text ? Number(text) : undefined)}
    />
  );
}
