import type { ListedMove } from "../../api/types";
import { subjectOf } from "../../game/moves";
import { catalogue } from "../../i18n/catalogue";
import { CorporationBadge } from "../pieces";
import { byId, ofKind, percentOf, useTable } from "../table";
import { MoveButton, MoveButtons } from "./MoveButton";
import { Picker } from "./Picker";

const t = catalogue({
  choose: ["Choose a corporation", "Escolha uma companhia"],
  raise: ["Sell shares to raise money", "Venda ações para obter dinheiro"],
  found: ["found", "fundar"],
  held: ["{name}: you hold {percent}%.", "{name}: tem {percent}%."],
  float: ["It floats when {percent}% more is sold.", "Flutua quando se venderem mais {percent}%."],
  par: ["Found {name} at a par price of", "Fundar a {name} com o preço inicial de"],
  cost: ["pay {cost}", "paga {cost}"],
  sale: ["Sell {percent}% for {sum}", "Vender {percent}% por {sum}"],
});

/** Founding, buying and selling, one corporation at a time. */
export function ShareDealing({ moves }: { moves: ListedMove[] }) {
  const { view, printed, picked, pick, money } = useTable();
  const about = (id: string) => moves.filter((move) => subjectOf(move, "corporation") === id);
  // The printed order, so that a button keeps its place when prices move.
  const open = view.corporations.filter(({ id }) => about(id).length > 0);
  const chosen = open.length === 1 ? open[0] : byId(open, picked);
  const nameOf = (id: string) => byId(printed.charters, id)?.name ?? id;
  const options = open.map(({ id, cell }) => ({
    id,
    name: nameOf(id),
    face: (
      <>
        <CorporationBadge id={id} /> <small>{cell ? money(cell.price) : t("found")}</small>
      </>
    ),
  }));
  return (
    <>
      <Picker
        label={t(view.operating ? "raise" : "choose")}
        options={options}
        chosen={chosen?.id}
        onChoose={pick}
      />
      {chosen && <Deals id={chosen.id} name={nameOf(chosen.id)} moves={about(chosen.id)} />}
    </>
  );
}

function Deals({ id, name, moves }: { id: string; name: string; moves: ListedMove[] }) {
  const { view, money } = useTable();
  const pars = ofKind(moves, "found");
  const sales = ofKind(moves, "sell_shares");
  const toFloat = byId(view.corporations, id)?.percent_to_float;
  if (pars.length > 0)
    return (
      <fieldset class="rail-picker rail-pars">
        <legend>{t("par", { name })}</legend>
        {pars.map((listed) => (
          <MoveButton key={listed.label} listed={listed} face={money(listed.move.rail?.found?.par ?? 0)}>
            {t("cost", { cost: money(listed.details?.cost ?? 0) })}
          </MoveButton>
        ))}
      </fieldset>
    );
  return (
    <>
      <p class="small">
        {t("held", { name, percent: percentOf(view.players[moves[0]?.seat ?? 0], id) })}{" "}
        {toFloat ? t("float", { percent: toFloat }) : ""}
      </p>
      <MoveButtons moves={ofKind(moves, "buy_share")} tone="primary" />
      {sales.length > 0 && (
        <div class="rail-pairs">
          {sales.map((listed) => (
            <MoveButton
              key={listed.label}
              listed={listed}
              face={t("sale", {
                percent: 10 * (listed.move.rail?.sell_shares?.shares ?? 0),
                sum: money(listed.details?.proceeds ?? 0),
              })}
            />
          ))}
        </div>
      )}
    </>
  );
}
