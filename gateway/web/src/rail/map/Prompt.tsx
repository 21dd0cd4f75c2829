import { translate } from "../../i18n/phrases";
import { Button } from "../../ui/Button";
import { type Hint, HintList, HintSwitch, type Hints } from "./hints";
import type { MapTable } from "./play";

interface Props {
  table: MapTable;
  text: string;
  hints: Hints;
  onHint(hint: Hint): void;
}

/** The controls of a building step before a place is picked. */
export function Prompt({ table, text, hints, onHint }: Props) {
  const finish = table.moves.find(({ move }) => move.rail?.finish_building);
  return (
    <>
      <p>{text}</p>
      {finish && (
        <div class="map-actions">
          <Button disabled={table.busy} onClick={() => table.play(finish.move)}>
            {translate(finish.phrase, finish.label)}
          </Button>
          <HintSwitch hints={hints} />
        </div>
      )}
      <HintList table={table} hints={hints} onPick={onHint} />
    </>
  );
}
