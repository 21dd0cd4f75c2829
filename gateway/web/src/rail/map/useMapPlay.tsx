import { catalogue } from "../../i18n/catalogue";
import type { Table } from "../table";
import { boardOf } from "./board";
import { GameMap } from "./GameMap";
import { useHints } from "./hints";
import { Prompt } from "./Prompt";
import { useLift } from "./useLift";
import { usePrivateTile } from "./usePrivateTile";
import { useRun } from "./useRun";
import { useStations } from "./useStations";
import { useTrack } from "./useTrack";

const t = catalogue({ nothing: ["There is nothing to build now.", "Não há nada para construir agora."] });

export const MAP_KINDS = [
  "lay_tile",
  "lay_private_tile",
  "place_token",
  "lift_station",
  "finish_building",
  "run_trains",
] as const;

/** The map, and the controls for every listed move of `MAP_KINDS`. Those of privates' powers come apart. */
export function useMapPlay(props: Table) {
  const table = { ...props, board: boardOf(props.view) };
  const hints = useHints(table);
  const lift = useLift(table);
  const privateTile = usePrivateTile(table, hints);
  const power = privateTile.mode ?? lift.mode;
  const openers = [...privateTile.openers, lift.opener].filter(Boolean);
  const mode = [power, useTrack(table, hints), useStations(table, hints), useRun(table)].find(Boolean);
  const finish = props.moves.some(({ move }) => move.rail?.finish_building);
  const main =
    mode?.controls ?? (finish && <Prompt {...{ table, hints }} text={t("nothing")} onHint={() => {}} />);
  return {
    map: <GameMap table={table} display={mode?.display} />,
    controls: main && <div class="stack map-controls">{main}</div>,
    openers: openers.length > 0 && <div class="stack map-controls">{openers}</div>,
    /** Whether the player has opened a private's power. */
    usingPower: Boolean(power),
  };
}
