import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  options: readonly { value: NoInfer<Value>; name: string; hint?: string }[];
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

/** A radio group whose options each have a hint. */
export function Choice<Value extends string>({ label, options, value, onChange }: Props<Value>) {
  const group = useId();
  return (
    <fieldset class="tournament-group">
      <legend>{label}</legend>
      <div class="tournament-options">
        {options.map((option) => (
          <label key={option.value} class="tournament-option">
            <input
              type="radio"
              name={group}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            <span>
              <b>{option.name}</b> {option.hint && <small class="faint">{option.hint}</small>}
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
