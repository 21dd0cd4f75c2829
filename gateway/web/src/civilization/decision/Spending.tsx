import type { ListedMove } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { labelOf, moveButtonProps } from "../cards/PickableCard";
import { Icon } from "../icons/Icon";
import type { CivTable } from "../table";

const t = catalogue({
  onCard: ["{count} on {card}", "{count} em {card}"],
  forCard: ["for {card}", "para {card}"],
  held: ["you have {count}", "tem {count}"],
});

/** Says where the token to be spent lies, and how many are there. */
function supply(table: CivTable, listed: ListedMove): string {
  const spend = listed.move.civilization?.spend;
  const player = table.view.players[listed.seat];
  if (!spend || !player) return "";
  const count = player.resources.filter((resource) => resource === spend.token).length;
  if (count) return t("held", { count });
  const held = spend.use === "resource" ? undefined : player.row[spend.position];
  if (!held) return "";
  return t(spend.token === "trade" ? "onCard" : "forCard", {
    count: held.trade,
    card: table.title(held.card),
  });
}

export function Spending({ table, moves }: { table: CivTable; moves: ListedMove[] }) {
  return (
    <div class="civ-move-buttons">
      {moves.map((listed) => {
        const spend = listed.move.civilization?.spend;
        return (
          <Button
            key={JSON.stringify(spend)}
            class="civ-spend"
            data-position={spend?.position}
            {...moveButtonProps(table, listed)}
          >
            <Icon id={table.entry(spend?.token ?? "trade").icon} size={24} />
            <span>
              {labelOf(table, listed)}
              <small class="faint">{supply(table, listed)}</small>
            </span>
          </Button>
        );
      })}
    </div>
  );
}
