import type { ComponentChildren } from "preact";
import type { ListedMove } from "../../api/types";
import { translate } from "../../i18n/phrases";
import { Button } from "../../ui/Button";
import { useTable } from "../table";
import { outcomeOf } from "./outcome";

interface Props {
  listed: ListedMove;
  tone?: "primary";
  /** A shorter caption than the move's label, where neighbouring buttons give the context. */
  face?: string;
  /** Further detail on the move's outcome. */
  children?: ComponentChildren;
}

/** A button that plays a listed move, and states its outcome beforehand. */
export function MoveButton({ listed, tone, face, children }: Props) {
  const table = useTable();
  const label = translate(listed.phrase, listed.label, table.names);
  const outcome = outcomeOf(listed, table);
  return (
    <Button class="rail-move" tone={tone} disabled={table.busy} onClick={() => table.play(listed.move)}>
      {face ?? label}{" "}
      <small>
        {outcome} {children}
      </small>
    </Button>
  );
}

export function MoveButtons({ moves, tone }: { moves: ListedMove[]; tone?: "primary" }) {
  return moves.map((listed) => <MoveButton key={listed.label} listed={listed} tone={tone} />);
}

/** The buttons to pass or end a step. They stay visible while the controls above them scroll. */
export function Finish({ moves }: { moves: ListedMove[] }) {
  const alone = useTable().moves.length === moves.length;
  return (
    <div class="rail-finish stack">
      <MoveButtons moves={moves} tone={alone ? "primary" : undefined} />
    </div>
  );
}
