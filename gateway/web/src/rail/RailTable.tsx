import { useState } from "preact/hooks";
import { TableLayout } from "../game/TableLayout";
import type { TableProps } from "../game/table";
import { catalogue } from "../i18n/catalogue";
import { money } from "../i18n/formats";
import { Controls } from "./controls/Controls";
import { TileSupply } from "./map/TileSupply";
import { useMapPlay } from "./map/useMapPlay";
import { StatusBar } from "./status/StatusBar";
import { ofKind, TableContext, type View } from "./table";
import { Corporations } from "./tabs/Corporations";
import { Depot } from "./tabs/Depot";
import { Market } from "./tabs/Market";
import { Players } from "./tabs/Players";
import { Privates } from "./tabs/Privates";
import { Spreadsheet } from "./tabs/Spreadsheet";
import { term } from "./terms";
import "./tabs/tabs.css";

const t = catalogue({
  auction: ["Auction", "Leilão"],
  map: ["Map", "Mapa"],
  market: ["Market", "Bolsa"],
  tiles: ["Tiles", "Peças"],
  spreadsheet: ["Spreadsheet", "Folha de cálculo"],
});

function tabOfPlay(view: View): string {
  if (view.step === "over") return "players";
  if (view.auction) return "privates";
  return view.round.startsWith("OR") || view.placing_home ? "map" : "corporations";
}

export default function RailTable(props: TableProps) {
  const [choice, setChoice] = useState({ id: "", scope: "" });
  const view = props.game.state?.rail;
  const printed = props.components.rail;
  if (!view || !printed) throw new Error("The table needs a rail game that has begun.");

  // A pick lasts for its round, or in the auction for its turn.
  const scope = view.auction ? `${view.auction.cheapest} ${props.game.to_act}` : view.round;
  const picked = choice.scope === scope ? choice.id : (view.auction?.cheapest ?? "");
  const powers = ofKind(props.moves, "exchange_private", "lay_private_tile");
  const table = {
    ...props,
    view,
    printed,
    powers,
    picked,
    moves: props.moves.filter((listed) => !powers.includes(listed)),
    money: (amount: number) => money(amount, printed.currency),
    pick: (id: string) => setChoice({ id, scope }),
  };
  const { map, controls, openers, usingPower } = useMapPlay(table);

  const privates = { id: "privates", label: term("privates"), content: <Privates /> };
  const tabs = [
    ...(view.auction ? [{ ...privates, label: t("auction") }] : []),
    { id: "map", label: t("map"), content: map },
    { id: "corporations", label: term("corporations"), content: <Corporations /> },
    { id: "market", label: t("market"), content: <Market /> },
    { id: "players", label: term("players"), content: <Players /> },
    { id: "trains", label: term("trains"), content: <Depot /> },
    ...(!view.auction && view.privates.length > 0 ? [privates] : []),
    { id: "tiles", label: t("tiles"), content: <TileSupply /> },
    { id: "spreadsheet", label: t("spreadsheet"), content: <Spreadsheet /> },
  ];
  return (
    <TableContext.Provider value={table}>
      <StatusBar />
      <TableLayout
        tabs={tabs}
        suggested={usingPower ? "map" : tabOfPlay(view)}
        controls={<Controls onMap={controls} openers={openers} usingPower={usingPower} />}
        sideTabs={props.sideTabs}
      />
    </TableContext.Provider>
  );
}
