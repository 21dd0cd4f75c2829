import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { ListedMove } from "../../api/types";
import type { CivTable } from "../table";
import { Board } from "./Board";
import { spaceOf } from "./hexes";
import { PickControls } from "./PickControls";
import { movedTo, placementOf } from "./placements";
import { TileControls } from "./TileControls";
import { targetsOf } from "./targets";

export interface MapPlay {
  map: ComponentChildren;
  controls: ComponentChildren;
  /** The listed moves that the map and its controls offer. */
  offered: Set<ListedMove>;
}

function isOnMap({ move: { civilization: move } }: ListedMove): boolean {
  return Boolean(move?.pick_space ?? move?.pick_figure ?? move?.place_tile);
}

/** Picking a space previews its move. Picking it again, or the button, makes the move. */
export function useMapPlay(table: CivTable): MapPlay {
  const { game, busy } = table;
  const moves = useMemo(() => table.moves.filter(isOnMap), [table.moves]);
  const targets = useMemo(() => targetsOf(moves), [moves]);
  const [choice, setChoice] = useState<{ version: number; index: number }>();

  const placements = moves.filter(placementOf);
  const chosen = (choice?.version === game.version ? moves[choice.index] : undefined) ?? placements[0];
  const choose = (listed?: ListedMove) =>
    setChoice(listed && { version: game.version, index: moves.indexOf(listed) });
  const play = (listed: ListedMove) => busy || table.play(listed.move);

  function pick(id: string) {
    const here = targets.get(id) ?? [];
    if (chosen && placementOf(chosen)) choose(movedTo(spaceOf(id), here, chosen));
    else if (chosen && here.length === 1 && here[0] === chosen) play(chosen);
    else choose(here[((chosen ? here.indexOf(chosen) : -1) + 1) % here.length]);
  }

  return {
    map: <Board {...{ table, targets, chosen }} onPick={pick} />,
    controls:
      chosen && placementOf(chosen) ? (
        <TileControls moves={placements} chosen={chosen} busy={busy} onChoose={choose} onPlay={play} />
      ) : moves.length ? (
        <PickControls table={table} moves={moves} chosen={chosen} onCancel={() => choose()} onPlay={play} />
      ) : null,
    offered: new Set(moves),
  };
}
