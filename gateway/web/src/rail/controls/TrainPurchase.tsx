import { useState } from "preact/hooks";
import type { ListedMove } from "../../api/types";
import { subjectOf } from "../../game/moves";
import { catalogue } from "../../i18n/catalogue";
import { CorporationBadge, Trains } from "../pieces";
import { useTable } from "../table";
import { MoveButton } from "./MoveButton";
import { Picker } from "./Picker";
import { PricedMove } from "./PricedMove";

const t = catalogue({
  others: ["Buy from another corporation", "Comprar a outra companhia"],
  pooled: ["Left in the pool: {left}.", "Restam na pool: {left}."],
  left: ["Left in the bank: {left}.", "Restam no banco: {left}."],
});

const keyOf = (move: ListedMove) => `${subjectOf(move, "seller")} ${subjectOf(move, "train")}`;

export function TrainPurchase({ moves }: { moves: ListedMove[] }) {
  const { view } = useTable();
  const [key, setKey] = useState("");
  const fromBank = moves.filter((move) => !subjectOf(move, "seller"));
  const fromOthers = moves.filter((move) => subjectOf(move, "seller"));
  const chosen = fromOthers.find((move) => keyOf(move) === key);
  const options = fromOthers.map((move) => {
    const [seller, train] = [subjectOf(move, "seller"), subjectOf(move, "train")];
    const face = (
      <span class="rail-inline">
        <CorporationBadge id={seller} /> <Trains trains={[train]} />
      </span>
    );
    return { id: keyOf(move), face };
  });
  return (
    <>
      {fromBank.map((listed) => {
        const pooled = listed.move.rail?.buy_train?.from_pool;
        const left = (pooled ? view.train_pool : view.depot).find(
          ({ train }) => train === subjectOf(listed, "train"),
        )?.left;
        return (
          <MoveButton key={listed.label} listed={listed} tone="primary">
            {left !== undefined && t(pooled ? "pooled" : "left", { left })}
          </MoveButton>
        );
      })}
      {options.length > 0 && <Picker label={t("others")} options={options} chosen={key} onChoose={setKey} />}
      {chosen && <PricedMove listed={chosen} />}
    </>
  );
}
