import { catalogue } from "../../i18n/catalogue";
import { Seat } from "../../ui/Seat";
import { Card } from "../cards/Card";
import type { CivTable } from "../table";
import { WonderCard } from "./WonderCard";

const t = catalogue({
  onOffer: ["Wonders on offer", "Maravilhas disponíveis"],
  costs: [
    "Costs are in production, for {name}. The resources shown on a wonder may be spent on it.",
    "Os custos são em produção, para {name}. Os recursos indicados numa maravilha podem ser gastos nela.",
  ],
  noneLeft: ["Every deck has run out.", "Todos os baralhos se esgotaram."],
  built: ["Built", "Construídas"],
  noneBuilt: ["Nobody has built a world wonder yet.", "Ainda ninguém construiu uma maravilha do mundo."],
  nobody: ["Nobody holds it", "Ninguém a controla"],
});

export function Wonders({ table }: { table: CivTable }) {
  const { view, names } = table;
  return (
    <div class="stack padded">
      <h2>{t("onOffer")}</h2>
      <p class="faint">
        {view.on_offer.length ? t("costs", { name: names[table.seat] ?? "" }) : t("noneLeft")}
      </p>
      <div class="civ-cards civ-pairs">
        {view.on_offer.map(({ wonder }) => (
          <WonderCard key={wonder} table={table} id={wonder} />
        ))}
      </div>
      <h2>{t("built")}</h2>
      {view.wonders.length === 0 && <p class="faint">{t("noneBuilt")}</p>}
      <div class="civ-cards">
        {view.wonders.map(({ wonder }) => {
          const seat = view.players.findIndex((player) => player.wonders.includes(wonder));
          return (
            <Card key={wonder} table={table} id={wonder}>
              {seat < 0 ? t("nobody") : <Seat seat={seat} name={names[seat]} />}
            </Card>
          );
        })}
      </div>
    </div>
  );
}
