import type { ComponentChildren } from "preact";
import { Button } from "../../ui/Button";

interface Props {
  label: string;
  /** `name` spells out a face that has only letters. */
  options: { id: string; name?: string; face: ComponentChildren }[];
  chosen: string | undefined;
  onChoose(id: string): void;
}

/** Narrows many moves down to those of one piece. */
export function Picker({ label, options, chosen, onChoose }: Props) {
  return (
    <fieldset class="rail-picker">
      <legend>{label}</legend>
      {options.map(({ id, name, face }) => (
        <Button key={id} title={name} aria-pressed={id === chosen} onClick={() => onChoose(id)}>
          {face} <span class="unseen">{name}</span>
        </Button>
      ))}
    </fieldset>
  );
}
