import { catalogue } from "../../words/catalogue";
import { Card, Chips } from "../cards/Card";
import type { Scene } from "../scene";

const t = catalogue({
  cost: ["Cost {cost}", "Custo {cost}"],
  printed: ["printed {cost}", "impresso {cost}"],
  aged: ["Aged: it leaves at the next ageing", "Envelhecida: sai no próximo envelhecimento"],
});

/** What a wonder on offer costs a seat. */
export function costOf({ view }: Scene, id: string, seat: number): number | undefined {
  return view.on_offer.find((offer) => offer.wonder === id)?.costs[seat];
}

/** A wonder on offer, with its cost to the seat in front and the resources that pay for it. */
export function WonderCard({ scene, id }: { scene: Scene; id: string }) {
  const wonder = scene.printed.wonders.find((each) => each.id === id);
  const cost = costOf(scene, id, scene.seat);
  if (!wonder || cost === undefined) return <Card scene={scene} id={id} />;
  return (
    <Card scene={scene} id={id} corner={<b class="civ-cost">{t("cost", { cost })}</b>}>
      <Chips scene={scene} ids={wonder.resources} />
      <span class="faint">
        {scene.title(wonder.type)} · {scene.title(wonder.era)}
        {cost !== wonder.cost && ` · ${t("printed", { cost: wonder.cost })}`}
      </span>
      {scene.view.on_offer.some((offer) => offer.wonder === id && offer.aged) && <b>{t("aged")}</b>}
    </Card>
  );
}
