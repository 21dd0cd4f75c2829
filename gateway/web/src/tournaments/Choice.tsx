import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  options: readonly { value: NoInfer<Value>; name: string; hint?: string }[];
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

/** One of a few, each with room for what it means. */
export function Choice<Value extends string>({ label, options, value, onChange }: Props<Value>) {
  const group = useId();
  return (
    <fieldset class="cup-group">
      <legend>{label}</legend>
      <div class="cup-options">
        {options.map((option) => (
          <label key={option.value} class="cup-option">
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
