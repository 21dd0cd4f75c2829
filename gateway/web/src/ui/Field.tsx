import type { ComponentChildren, ComponentProps } from "preact";

/** A label around one input, select or textarea. */
export function Field({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: string;
  children: ComponentChildren;
}) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>{label}</span>
      {children}
      {hint && <small class="faint">{hint}</small>}
    </label>
  );
}

export function Check({
  label,
  hint,
  checked,
  onChange,
}: {
  label: string;
  hint?: string;
  checked: boolean;
  onChange(checked: boolean): void;
}) {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>
        {label} {hint && <small class="faint">{hint}</small>}
      </span>
    </label>
  );
}

type InputProps = ComponentProps<"input"> & { label: string; hint?: string; onValue?(value: string): void };

export function InputField({ label, hint, onValue, ...input }: InputProps) {
  return (
    <Field label={label} hint={hint}>
      <input {...input} onInput={(event) => onValue?.(event.currentTarget.value)} />
    </Field>
  );
}
