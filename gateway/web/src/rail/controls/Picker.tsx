import type { ComponentChildren } from "preact";
import { Button } from "../../ui/Button";

interface Props {
  label: string;
  /** `name` is the full name of an option whose face shows only initials. */
  options: { id: string; name?: string; face: ComponentChildren }[];
  chosen: string | undefined;
  onChoose(id: string): void;
}

/** A row of toggle buttons that narrows the moves to those of one private, corporation or train. */
export function Picker({ label, options, chosen, onChoose }: Props) {
  return (
    <fieldset class="rail-picker">
      <legend>{label}</legend>
      {options.map(({ id, name, face }) => (
        <Button key={id} title={name} aria-pressed={id === chosen} onClick={() => onChoose(id)}>
          {face} <span class="visually-hidden">{name}</span>
        </Button>
      ))}
    </fieldset>
  );
}
