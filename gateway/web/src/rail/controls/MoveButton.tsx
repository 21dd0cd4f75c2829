import type { ComponentChildren } from "preact";
import type { ListedMove } from "../../api/types";
import { Button } from "../../ui/Button";
import { say } from "../../words/phrases";
import { useTable } from "../table";
import { outcomeOf } from "./outcome";

interface Props {
  listed: ListedMove;
  tone?: "primary";
  /** A shorter face than the move's label, where the buttons beside it say the rest. */
  face?: string;
  /** More about what it leads to. */
  children?: ComponentChildren;
}

/** Makes a listed move, and says beforehand what it leads to. */
export function MoveButton({ listed, tone, face, children }: Props) {
  const table = useTable();
  const label = say(listed.phrase, listed.label, table.names);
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
  return (
    <>
      {moves.map((listed) => (
        <MoveButton key={listed.label} listed={listed} tone={tone} />
      ))}
    </>
  );
}

/** Passing, or ending a step. It stays in sight while the controls above it scroll. */
export function Finish({ moves }: { moves: ListedMove[] }) {
  const alone = useTable().moves.length === moves.length;
  return (
    <div class="rail-finish stack">
      <MoveButtons moves={moves} tone={alone ? "primary" : undefined} />
    </div>
  );
}
