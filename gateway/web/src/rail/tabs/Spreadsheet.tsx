import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { catalogue } from "../../i18n/catalogue";
import { Panel, Scroller } from "../../ui/Panel";
import { dividendsIn } from "../dividends";
import { CorporationBadge, Player, PresidentMark, Trains } from "../pieces";
import { type Corporation, corporationsInOrder, percentOf, type Table, useTable, type View } from "../table";
import { term } from "../terms";

const t = catalogue({
  holdings: ["Holdings", "Participações"],
  revenues: ["Revenue by operating round", "Receita por ronda de operações"],
  withheld: ["A revenue in brackets was withheld.", "Uma receita entre parênteses foi retida."],
});

const percent = (value: number) => (value ? `${value}%` : "");

type Line<Of> = [name: Parameters<typeof term>[0], cell: (of: Of, table: Table) => ComponentChildren];

const OF_CORPORATIONS: Line<Corporation>[] = [
  ["ipo", (c) => percent(c.ipo_percent)],
  ["pool", (c) => percent(c.pool_percent)],
  ["par", (c, { money }) => c.founded && money(c.par)],
  ["price", (c, { money }) => c.cell && <b>{money(c.cell.price)}</b>],
  ["treasury", (c, { money }) => c.floated && money(c.cash)],
  ["trains", (c) => c.floated && <Trains trains={c.trains} />],
  ["stations", (c) => c.stations_left.length],
  ["lastRun", (c, { money }) => c.floated && money(c.revenue)],
  ["privates", (c) => c.privates.join(" ")],
];

const OF_PLAYERS: Line<View["players"][number]>[] = [
  ["cash", (player, { money }) => money(player.cash)],
  ["worth", (player, { money }) => <b>{money(player.worth)}</b>],
  ["certificates", (player) => `${player.certificates}/${player.certificate_limit}`],
  ["privates", (player) => player.privates.join(" ")],
];

export function Spreadsheet() {
  return (
    <div class="padded stack">
      <Holdings />
      <Revenues />
    </div>
  );
}

function Holdings() {
  const table = useTable();
  const { view } = table;
  return (
    <Panel title={t("holdings")}>
      <Scroller label={t("holdings")}>
        <table class="rail-table rail-sheet">
          <thead>
            <tr>
              <td />
              {view.players.map((_, seat) => (
                <th key={seat} scope="col">
                  <Player seat={seat} />
                </th>
              ))}
              {OF_CORPORATIONS.map(([name]) => (
                <th key={name} scope="col" data-column={name}>
                  {term(name)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {corporationsInOrder(view).map((corporation) => (
              <tr key={corporation.id} aria-current={corporation.id === view.operating ? "true" : undefined}>
                <th scope="row">
                  <CorporationBadge id={corporation.id} />
                </th>
                {view.players.map((player, seat) => (
                  <td key={seat}>
                    {corporation.president === seat && <PresidentMark />}
                    {percent(percentOf(player, corporation.id))}
                  </td>
                ))}
                {OF_CORPORATIONS.map(([name, cell]) => (
                  <td key={name} data-column={name}>
                    {cell(corporation, table)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
          <tfoot>
            {OF_PLAYERS.map(([name, cell]) => (
              <tr key={name}>
                <th scope="row">{term(name)}</th>
                {view.players.map((player, seat) => (
                  <td key={seat}>{cell(player, table)}</td>
                ))}
              </tr>
            ))}
          </tfoot>
        </table>
      </Scroller>
    </Panel>
  );
}

function Revenues() {
  const { view, updates, money } = useTable();
  const dividends = useMemo(() => dividendsIn(updates), [updates]);
  const rounds = [...new Set(dividends.map(({ round }) => round))].reverse();
  if (rounds.length === 0) return null;
  return (
    <Panel title={t("revenues")} aside={<small class="faint">{t("withheld")}</small>}>
      <Scroller label={t("revenues")}>
        <table class="rail-table rail-sheet">
          <thead>
            <tr>
              <td />
              {rounds.map((round) => (
                <th key={round} scope="col">
                  {round}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {view.operating_order.map((id) => (
              <tr key={id}>
                <th scope="row">
                  <CorporationBadge id={id} />
                </th>
                {rounds.map((round) => {
                  const run = dividends.find((each) => each.round === round && each.corporation === id);
                  const sum = run && money(run.revenue);
                  return <td key={round}>{run?.revenue && !run.paid_out ? `(${sum})` : sum}</td>;
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </Panel>
  );
}
