import type { Printed } from "../rail/map/board";
import { CorporationToken } from "../rail/map/CorporationToken";
import { trainName } from "../rail/map/RunList";
import { Button } from "../ui/Button";
import { catalogue } from "../words/catalogue";
import type { Position } from "./link";
import { MOST_TRAINS } from "./reading";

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

/** Who runs, with what, and when. */
export function Runner({ printed, position, onChange }: Props) {
  const { corporation, phase, trains } = position;
  return (
    <>
      <fieldset class="finder-choices">
        <legend>{t("add")}</legend>
        {printed.trains.map(({ id }) => (
          <Button
            key={id}
            aria-label={t("one", { train: trainName(id) })}
            disabled={trains.length >= MOST_TRAINS}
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
