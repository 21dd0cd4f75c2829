import type { ListedMove } from "../../api/types";
import { subjectOf } from "../../game/moves";
import { catalogue } from "../../i18n/catalogue";
import { byId, useTable } from "../table";
import { Picker } from "./Picker";
import { PricedMove } from "./PricedMove";

const t = catalogue({
  choose: ["Buy the cheapest private, or bid on another", "Compre a privada mais barata, ou licite outra"],
  contest: ["The highest bidder gets it", "Fica para quem licitar mais"],
});

export function Bidding({ moves }: { moves: ListedMove[] }) {
  const { view, printed, picked, pick, money } = useTable();
  const chosen = moves.find((move) => subjectOf(move, "private") === picked) ?? moves[0];
  const options = moves.map((move) => {
    const id = subjectOf(move, "private");
    const face = (
      <>
        {id} <small>{money(move.move.rail?.bid?.price ?? 0)}</small>
      </>
    );
    return { id, name: byId(printed.privates, id)?.name ?? id, face };
  });
  return (
    <>
      <Picker
        label={t(view.auction?.contested ? "contest" : "choose")}
        options={options}
        chosen={chosen && subjectOf(chosen, "private")}
        onChoose={pick}
      />
      {chosen && <PricedMove listed={chosen} />}
    </>
  );
}
