import type { ComponentChildren } from "preact";
import type { ListedMove } from "../api/types";
import { TableLayout } from "../game/TableLayout";
import type { TableProps } from "../game/table";
import { catalogue } from "../i18n/catalogue";
import { useNarrow } from "../ui/hooks";
import { Pending } from "../ui/Notice";
import { Seat } from "../ui/Seat";
import { Question } from "./decision/Question";
import { Dials } from "./dials/Dials";
import { Diplomacy } from "./diplomacy/Diplomacy";
import { useMapPlay } from "./map/useMapPlay";
import { Players } from "./players/Players";
import { Summary } from "./players/Summary";
import { CompactRow } from "./row/CompactRow";
import { FocusRow } from "./row/FocusRow";
import { ownerOf, rowLabel } from "./row/parts";
import { type CivTable, civTableOf } from "./table";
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
 * The focus row at the foot of the table. It is `compact` while the map needs the room.
 * On a phone it makes way for any decision, whose controls show it if they need it.
 */
function Dock({ table, picks, compact }: { table: CivTable; picks: ListedMove[]; compact: boolean }) {
  const narrow = useNarrow();
  const seat = ownerOf(table, picks);
  if (narrow && (table.moves.length || table.view.combat)) return null;
  const Row = narrow || compact ? CompactRow : FocusRow;
  return (
    <div class="civ-dock">
      {(table.mySeats.length !== 1 || table.mySeats[0] !== seat) && (
        <p class="small">
          <Seat seat={seat} name={rowLabel(table, seat)} />
        </p>
      )}
      <Row key={seat} table={table} seat={seat} picks={picks} />
    </div>
  );
}

function Table({ table }: { table: CivTable }) {
  const onMap = useMapPlay(table);
  const picks = table.moves.filter((listed) => listed.move.civilization?.pick_card);
  const dock = <Dock table={table} picks={picks} compact={onMap.offered.size > 0 && !picks.length} />;
  const tab = (id: "map" | keyof typeof PAGES, content: ComponentChildren) => ({
    id,
    label: t(id),
    content: <div class="civ-tab">{content}</div>,
  });
  const tabs = [
    tab(
      "map",
      <>
        <Summary table={table} />
        <div class="civ-tab-main">{onMap.map}</div>
        {dock}
      </>,
    ),
    ...(Object.keys(PAGES) as (keyof typeof PAGES)[]).map((id) => {
      const Page = PAGES[id];
      return tab(
        id,
        <>
          <div class="civ-tab-page">
            <Page table={table} />
          </div>
          {picks.length > 0 && dock}
        </>,
      );
    }),
  ];
  return (
    <TableLayout
      tabs={tabs}
      // A change of this value switches tabs, so it changes only when there is something to pick on the map.
      suggested={onMap.offered.size ? "map" : ""}
      controls={<Question table={table} onMap={onMap} />}
      sideTabs={table.sideTabs}
    />
  );
}

export default function CivilizationTable(props: TableProps) {
  const table = civTableOf(props);
  return table ? <Table table={table} /> : <Pending />;
}
