import { catalogue } from "../i18n/catalogue";
import type { Printed } from "../rail/map/board";
import { CorporationToken } from "../rail/map/CorporationToken";
import { trainLabel } from "../rail/map/RunList";
import { Button } from "../ui/Button";
import type { Position } from "./link";
import { MAX_TRAINS } from "./readLink";

const t = catalogue({
  corporation: ["Corporation", "Companhia"],
  phase: ["Phase", "Fase"],
  add: ["Add a train", "Juntar um comboio"],
  one: ["Add: {train}", "Juntar: {train}"],
});

interface Props {
  printed: Printed;
  position: Position;
  onChange(part: Partial<Position>): void;
}

/** Chooses the corporation, its trains and the phase. */
export function RunSettings({ printed, position, onChange }: Props) {
  const { corporation, phase, trains } = position;
  return (
    <>
      <fieldset class="finder-choices">
        <legend>{t("add")}</legend>
        {printed.trains.map(({ id }) => (
          <Button
            key={id}
            aria-label={t("one", { train: trainLabel(id) })}
            disabled={trains.length >= MAX_TRAINS}
            onClick={() => onChange({ trains: [...trains, id] })}
          >
            +{id}
          </Button>
        ))}
      </fieldset>
      <fieldset class="finder-choices">
        <legend>{t("corporation")}</legend>
        {printed.charters.map((charter) => (
          <Button
            key={charter.id}
            aria-label={charter.id}
            title={charter.name}
            aria-pressed={charter.id === corporation}
            onClick={() => onChange({ corporation: charter.id })}
          >
            <CorporationToken charter={charter} size={32} />
          </Button>
        ))}
      </fieldset>
      <fieldset class="finder-choices">
        <legend>{t("phase")}</legend>
        {printed.phases.map(({ id }) => (
          <Button key={id} aria-pressed={id === phase} onClick={() => onChange({ phase: id })}>
            {id}
          </Button>
        ))}
      </fieldset>
    </>
  );
}
