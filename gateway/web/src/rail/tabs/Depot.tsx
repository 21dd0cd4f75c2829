import { catalogue } from "../../i18n/catalogue";
import { Panel, Scroller } from "../../ui/Panel";
import { CorporationBadge, Trains } from "../pieces";
import { coloursOf, useTable } from "../table";
import { term, trainName } from "../terms";

const t = catalogue({
  depot: ["Train depot", "Depósito de comboios"],
  train: ["Train", "Comboio"],
  stops: ["Stops", "Paragens"],
  cost: ["Price", "Preço"],
  left: ["In the bank", "No banco"],
  noLimit: ["no limit", "sem limite"],
  onSale: ["On sale", "À venda"],
  pooled: ["{count} in the pool", "{count} na pool"],
  rusts: ["Rusted by", "Enferruja com"],
  never: ["never", "nunca"],
  tradeIn: ["Trade-in", "Retoma"],
  owners: ["Owners", "Donos"],
  phases: ["Phases", "Fases"],
  now: ["Now", "Agora"],
  limit: ["Train limit", "Limite de comboios"],
  rounds: ["Operating rounds", "Rondas de operações"],
  tiles: ["Tiles", "Peças"],
  also: ["Also", "Notas"],
  privates: ["Corporations may buy privates.", "As companhias podem comprar privadas."],
  late: ["Stops pay their late revenue.", "As paragens pagam a receita tardia."],
  closes: ["Closes {ids}.", "Fecha {ids}."],
  yellow: ["yellow", "amarelas"],
  green: ["green", "verdes"],
  gray: ["grey", "cinzentas"],
  brown: ["brown", "castanhas"],
});

function Headings({ names }: { names: string[] }) {
  return (
    <thead>
      <tr>
        {names.map((name) => (
          <th key={name} scope="col">
            {name}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function Depot() {
  return (
    <div class="padded stack">
      <Panel title={t("depot")}>
        <Scroller label={t("depot")}>
          <TrainTable />
        </Scroller>
      </Panel>
      <Panel title={t("phases")}>
        <Scroller label={t("phases")}>
          <PhaseTable />
        </Scroller>
      </Panel>
    </div>
  );
}

function TrainTable() {
  const { view, printed, money } = useTable();
  return (
    <table class="rail-table">
      <Headings
        names={[t("train"), t("stops"), t("cost"), t("left"), t("rusts"), t("tradeIn"), t("owners")]}
      />
      <tbody>
        {printed.trains.map(({ id, stops, price, rusted_by, trade_in }) => {
          const supply = view.depot.find(({ train }) => train === id);
          const pooled = view.train_pool.find(({ train }) => train === id)?.left;
          const owners = view.corporations.flatMap((owner) =>
            owner.trains.filter((train) => train === id).map(() => owner.id),
          );
          return (
            <tr key={id} aria-current={supply?.on_sale ? "true" : undefined}>
              <th scope="row">
                <Trains trains={[id]} />
              </th>
              <td>{stops ?? t("noLimit")}</td>
              <td>{money(price)}</td>
              <td>
                {supply ? (supply.left ?? t("noLimit")) : 0}{" "}
                {supply?.on_sale && <span class="badge accent">{t("onSale")}</span>}{" "}
                {pooled ? <span class="badge accent">{t("pooled", { count: pooled })}</span> : null}
              </td>
              <td>{rusted_by ? trainName(rusted_by) : t("never")}</td>
              <td>{trade_in ? money(trade_in) : "–"}</td>
              <td>
                <span class="rail-inline">
                  {owners.map((owner, index) => (
                    <CorporationBadge key={index} id={owner} />
                  ))}
                </span>
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function PhaseTable() {
  const { view, printed } = useTable();
  return (
    <table class="rail-table">
      <Headings names={[term("phase"), t("limit"), t("rounds"), t("tiles"), t("also")]} />
      <tbody>
        {printed.phases.map((phase) => {
          const closing = printed.privates.filter((card) => card.closes_in === phase.id).map(({ id }) => id);
          const notes = [
            phase.privates_for_sale && t("privates"),
            phase.late && t("late"),
            closing.length > 0 && t("closes", { ids: closing.join(", ") }),
          ];
          return (
            <tr key={phase.id} aria-current={phase.id === view.phase ? "true" : undefined}>
              <th scope="row">
                {phase.id} {phase.id === view.phase && <span class="badge accent">{t("now")}</span>}
              </th>
              <td>{phase.train_limit}</td>
              <td>{phase.operating_rounds}</td>
              <td>
                {coloursOf(printed)
                  .filter((colour) => phase.colours.includes(colour))
                  .map((colour) => (
                    <span key={colour} class="badge rail-colour" data-colour={colour}>
                      {t(colour)}
                    </span>
                  ))}
              </td>
              <td class="small">{notes.filter(Boolean).join(" ")}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
