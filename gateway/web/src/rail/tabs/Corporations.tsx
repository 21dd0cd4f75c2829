import { useMemo } from "preact/hooks";
import { subjectOf } from "../../game/moves";
import { catalogue } from "../../i18n/catalogue";
import { type Dividend, dividendsIn } from "../dividends";
import { Notes, Player, PresidentMark, PrivateNames, Stat, Stations, Trains } from "../pieces";
import { byId, type Corporation, corporationsInOrder, ofKind, percentOf, useTable } from "../table";
import { term } from "../terms";
import { Card } from "./Card";
import { PlayerCash } from "./PlayerCash";

const t = catalogue({
  unfounded: ["Not yet founded", "Por fundar"],
  unfloated: ["{percent}% more to float", "Faltam {percent}% para flutuar"],
  operating: ["Operating now", "A operar"],
  home: ["Home", "Sede"],
  holders: ["Holders of {id}", "Acionistas da {id}"],
  paid: ["paid out", "distribuída"],
  withheld: ["withheld", "retida"],
  ipo: ["IPO, at {price}", "Oferta inicial, a {price}"],
  pool: ["Pool, at {price}", "Pool, a {price}"],
});

export function Corporations() {
  const { view, updates } = useTable();
  const dividends = useMemo(() => dividendsIn(updates), [updates]);
  const all = corporationsInOrder(view);
  const cards = (founded: boolean) =>
    all
      .filter((corporation) => corporation.founded === founded)
      .map((corporation) => (
        <Charter
          key={corporation.id}
          corporation={corporation}
          dividend={dividends.findLast((each) => each.corporation === corporation.id)}
        />
      ));
  const [founded, unfounded] = [cards(true), cards(false)];
  return (
    <div class="padded stack">
      <PlayerCash />
      {founded.length > 0 && <div class="rail-cards">{founded}</div>}
      {unfounded.length > 0 && (
        <>
          <h2 class="rail-heading">{t("unfounded")}</h2>
          <div class="rail-cards">{unfounded}</div>
        </>
      )}
    </div>
  );
}

function Charter({ corporation, dividend }: { corporation: Corporation; dividend?: Dividend }) {
  const { view, printed, moves, money } = useTable();
  const { id, founded, floated, cell, privates, revenue } = corporation;
  const charter = byId(printed.charters, id);
  if (!charter) return null;
  const deals = ofKind(moves, "found", "buy_share", "sell_shares");
  const place = byId(printed.hexes, charter.home)?.name;
  return (
    <Card
      id={id}
      name={charter.name}
      colour={charter.colour}
      pickable={deals.some((move) => subjectOf(move, "corporation") === id)}
      aside={cell && <b class="rail-price">{money(cell.price)}</b>}
    >
      {(view.operating === id || (founded && !floated)) && (
        <p>
          <span class={`badge ${floated ? "accent" : ""}`}>
            {t(floated ? "operating" : "unfloated", { percent: corporation.percent_to_float })}
          </span>
        </p>
      )}
      <dl class="rail-stats">
        {floated && (
          <>
            <Stat name={term("treasury")}>{money(corporation.cash)}</Stat>
            <Stat name={term("trains")}>
              <Trains trains={corporation.trains} />
            </Stat>
            <Stat name={term("lastRun")}>
              {money(revenue)}{" "}
              {revenue > 0 &&
                dividend?.revenue === revenue &&
                !(view.operating === id && view.step === "dividend") && (
                  <small class="rail-plain">{t(dividend.paid_out ? "paid" : "withheld")}</small>
                )}
            </Stat>
          </>
        )}
        {!floated && charter.home && <Stat name={t("home")}>{`${place} ${charter.home}`}</Stat>}
        {(corporation.stations_left.length > 0 || corporation.markers.length > 0) && (
          <Stat name={term("stations")}>
            <Stations corporation={corporation} />
          </Stat>
        )}
        {privates.length > 0 && (
          <Stat name={term("privates")}>
            <PrivateNames ids={privates} />
          </Stat>
        )}
      </dl>
      <Holders corporation={corporation} />
      {!floated && <Notes notes={charter.notes} />}
    </Card>
  );
}

function Holders({ corporation }: { corporation: Corporation }) {
  const { view, money } = useTable();
  const { id, president, founded, ipo_percent, pool_percent, par, cell } = corporation;
  const holders = view.players
    .map((player, seat) => ({ seat, percent: percentOf(player, id) }))
    .filter(({ percent }) => percent > 0)
    .sort((a, b) => b.percent - a.percent || Number(b.seat === president) - Number(a.seat === president));
  const banks = [
    { name: t("ipo", { price: money(par) }), percent: founded ? ipo_percent : 0 },
    { name: t("pool", { price: money(cell?.price ?? 0) }), percent: pool_percent },
  ].filter(({ percent }) => percent > 0);
  if (holders.length === 0) return null;
  return (
    <ul class="rail-lines" aria-label={t("holders", { id })}>
      {holders.map(({ seat, percent }) => (
        <li key={seat}>
          <Player seat={seat} />
          {seat === president && <PresidentMark />}
          <b>{percent}%</b>
        </li>
      ))}
      {banks.map(({ name, percent }) => (
        <li key={name} class="faint">
          {name}
          <b>{percent}%</b>
        </li>
      ))}
    </ul>
  );
}
