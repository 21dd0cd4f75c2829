import type { ListedMove } from "../../api/types";
import { Button } from "../../ui/Button";
import { catalogue } from "../../words/catalogue";
import { labelOf, making } from "../cards/Pick";
import { Icon } from "../icons/Icon";
import type { Scene } from "../scene";

const t = catalogue({
  onCard: ["{count} on {card}", "{count} em {card}"],
  forCard: ["for {card}", "para {card}"],
  held: ["you have {count}", "tem {count}"],
});

/** Where the token is, and how many more there are. */
function supply(scene: Scene, listed: ListedMove): string {
  const spend = listed.move.civilization?.spend;
  const player = scene.view.players[listed.seat];
  if (!spend || !player) return "";
  const count = player.resources.filter((resource) => resource === spend.token).length;
  if (count) return t("held", { count });
  const held = spend.use === "resource" ? undefined : player.row[spend.position];
  if (!held) return "";
  return t(spend.token === "trade" ? "onCard" : "forCard", {
    count: held.trade,
    card: scene.title(held.card),
  });
}

export function Spending({ scene, moves }: { scene: Scene; moves: ListedMove[] }) {
  return (
    <div class="civ-ways">
      {moves.map((listed) => {
        const spend = listed.move.civilization?.spend;
        return (
          <Button
            key={JSON.stringify(spend)}
            class="civ-spend"
            data-position={spend?.position}
            {...making(scene, listed)}
          >
            <Icon id={scene.entry(spend?.token ?? "trade").icon} size={24} />
            <span>
              {labelOf(scene, listed)}
              <small class="faint">{supply(scene, listed)}</small>
            </span>
          </Button>
        );
      })}
    </div>
  );
}
