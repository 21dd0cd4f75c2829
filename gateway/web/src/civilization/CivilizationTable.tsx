import type { ComponentChildren } from "preact";
import type { ListedMove } from "../api/types";
import { TableLayout } from "../game/TableLayout";
import type { TableProps } from "../game/table";
import { useNarrow } from "../ui/hooks";
import { Pending } from "../ui/Notice";
import { Seat } from "../ui/Seat";
import { catalogue } from "../words/catalogue";
import { Question } from "./decision/Question";
import { Dials } from "./dials/Dials";
import { Diplomacy } from "./diplomacy/Diplomacy";
import { useMapPlay } from "./map/useMapPlay";
import { Players } from "./players/Players";
import { Summary } from "./players/Summary";
import { FocusRow } from "./row/FocusRow";
import { PocketRow } from "./row/PocketRow";
import { ownerOf, rowLabel } from "./row/parts";
import { type Scene, sceneOf } from "./scene";
import { Victory } from "./victory/Victory";
import { Wonders } from "./wonders/Wonders";
import "./table.css";

const t = catalogue({
  map: ["Map", "Mapa"],
  players: ["Players", "Jogadores"],
  victory: ["Victory", "Vitória"],
  wonders: ["Wonders", "Maravilhas"],
  dials: ["Dials", "Diais"],
  diplomacy: ["Diplomacy", "Diplomacia"],
});

const PAGES = { players: Players, victory: Victory, wonders: Wonders, dials: Dials, diplomacy: Diplomacy };

/**
 * The focus row at the foot of the table. It is `brief` while the map needs the room.
 * On a phone it makes way for any decision, whose controls show it if they need it.
 */
function Dock({ scene, picks, brief }: { scene: Scene; picks: ListedMove[]; brief: boolean }) {
  const narrow = useNarrow();
  const seat = ownerOf(scene, picks);
  if (narrow && (scene.moves.length || scene.view.combat)) return null;
  const Row = narrow || brief ? PocketRow : FocusRow;
  return (
    <div class="civ-dock">
      {(scene.mySeats.length !== 1 || scene.mySeats[0] !== seat) && (
        <p class="small">
          <Seat seat={seat} name={rowLabel(scene, seat)} />
        </p>
      )}
      <Row key={seat} scene={scene} seat={seat} picks={picks} />
    </div>
  );
}

function Table({ scene }: { scene: Scene }) {
  const onMap = useMapPlay(scene);
  const picks = scene.moves.filter((listed) => listed.move.civilization?.pick_card);
  const dock = <Dock scene={scene} picks={picks} brief={onMap.offered.size > 0 && !picks.length} />;
  const stage = (id: "map" | keyof typeof PAGES, content: ComponentChildren) => ({
    id,
    label: t(id),
    content: <div class="civ-stage">{content}</div>,
  });
  const stages = [
    stage(
      "map",
      <>
        <Summary scene={scene} />
        <div class="civ-stage-main">{onMap.map}</div>
        {dock}
      </>,
    ),
    ...(Object.keys(PAGES) as (keyof typeof PAGES)[]).map((id) => {
      const Page = PAGES[id];
      return stage(
        id,
        <>
          <div class="civ-stage-page">
            <Page scene={scene} />
          </div>
          {picks.length > 0 && dock}
        </>,
      );
    }),
  ];
  return (
    <TableLayout
      stages={stages}
      // Any change brings the map back, so this changes only when there is something to pick on it.
      suggested={onMap.offered.size ? "map" : ""}
      controls={<Question scene={scene} onMap={onMap} />}
      companions={scene.companions}
    />
  );
}

export default function CivilizationTable(props: TableProps) {
  const scene = sceneOf(props);
  return scene ? <Table scene={scene} /> : <Pending />;
}
