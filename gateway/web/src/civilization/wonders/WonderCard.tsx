import { catalogue } from "../../i18n/catalogue";
import { Card, Chips } from "../cards/Card";
import type { CivTable } from "../table";

const t = catalogue({
  cost: ["Cost {cost}", "Custo {cost}"],
  printed: ["printed {cost}", "impresso {cost}"],
  aged: ["Aged: it leaves at the next ageing", "Envelhecida: sai no próximo envelhecimento"],
});

/** What a wonder on offer costs a seat. */
export function costOf({ view }: CivTable, id: string, seat: number): number | undefined {
  return view.on_offer.find((offer) => offer.wonder === id)?.costs[seat];
}

/** A wonder on offer, with its cost to the shown seat and the resources that pay for it. */
export function WonderCard({ table, id }: { table: CivTable; id: string }) {
  const wonder = table.printed.wonders.find((each) => each.id === id);
  const cost = costOf(table, id, table.seat);
  if (!wonder || cost === undefined) return <Card table={table} id={id} />;
  return (
    <Card table={table} id={id} corner={<b class="civ-cost">{t("cost", { cost })}</b>}>
      <Chips table={table} ids={wonder.resources} />
      <span class="faint">
        {table.title(wonder.type)} · {table.title(wonder.era)}
        {cost !== wonder.cost && ` · ${t("printed", { cost: wonder.cost })}`}
      </span>
      {table.view.on_offer.some((offer) => offer.wonder === id && offer.aged) && <b>{t("aged")}</b>}
    </Card>
  );
}
