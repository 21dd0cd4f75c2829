import type { ListedMove } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { Player } from "../pieces";
import { useTable } from "../table";
import { term } from "../terms";
import { MoveButton } from "./MoveButton";

const t = catalogue({ nobody: ["Players get nothing.", "Os jogadores não recebem nada."] });

export function Dividend({ moves }: { moves: ListedMove[] }) {
  const { money } = useTable();
  return (
    <div class="rail-pairs rail-dividends">
      {moves.map((listed) => {
        const payouts = listed.details?.rail?.payouts ?? [];
        const kept = listed.details?.proceeds ?? 0;
        return (
          <MoveButton key={listed.label} listed={listed}>
            {!payouts.some(Boolean) && t("nobody")}
            {payouts.map(
              (sum, seat) =>
                sum > 0 && (
                  <span key={seat} class="rail-payout">
                    <Player seat={seat} /> <b>+{money(sum)}</b>
                  </span>
                ),
            )}
            {kept > 0 && (
              <span class="rail-payout">
                {term("treasury")} <b>+{money(kept)}</b>
              </span>
            )}
          </MoveButton>
        );
      })}
    </div>
  );
}
