import { catalogue } from "../../i18n/catalogue";
import { translate } from "../../i18n/phrases";
import { Scroller } from "../../ui/Panel";
import { CorporationBadge } from "../pieces";
import { corporationsInOrder, useTable } from "../table";
import { keyShare, rowsOf } from "./marketGrid";
import "./Market.css";

const t = catalogue({
  market: ["Stock market", "Bolsa"],
  key: ["Key to the market", "Legenda da bolsa"],
  order: [
    "Within a cell, the marker on top operates first.",
    "Em cada casa, o marcador de cima opera primeiro.",
  ],
});

/** Each zone has a sign as well as a colour. */
const SIGNS: Record<string, string> = {
  par: "M1 1h8v8H1z",
  yellow: "M1 8h8",
  orange: "M1 8h8M1 5h8",
  brown: "M1 8h8M1 5h8M1 2h8",
  end: "M1 1l8 8M9 1 1 9",
};

function Sign({ zone }: { zone: string }) {
  const note = useTable().printed.zones.find((legend) => legend.id === zone)?.note;
  if (!note) return null;
  return (
    <svg class="rail-sign" viewBox="0 0 10 10" aria-hidden="true">
      <title>{translate(note.phrase, note.text)}</title>
      <path d={SIGNS[zone]} />
    </svg>
  );
}

export function Market() {
  const { view, printed, money } = useTable();
  const rows = rowsOf(printed.market);
  const markers = corporationsInOrder(view);
  const share = keyShare(rows);
  const columns = Math.max(...rows.map((cells) => cells.length));
  return (
    <div
      class={share ? "padded rail-market rail-stepped" : "padded rail-market"}
      style={{ "--columns": columns, "--key-share": share }}
    >
      <Scroller label={t("market")}>
        <table>
          <colgroup span={columns} />
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((each, column) =>
                  each ? (
                    <td key={column} data-zone={each.zone}>
                      <div>
                        {each.cell.price}
                        <Sign zone={each.zone} />
                      </div>
                      {markers
                        .filter(({ cell }) => cell?.row === row && cell.column === column)
                        .map(({ id }) => (
                          <CorporationBadge key={id} id={id} />
                        ))}
                    </td>
                  ) : (
                    <td key={column} class="rail-no-cell" />
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <div class="rail-key stack small">
        <p class="row">
          {markers.map(
            ({ id, cell }) =>
              cell && (
                <span key={id}>
                  <CorporationBadge id={id} /> {money(cell.price)}
                </span>
              ),
          )}
        </p>
        <ul class="stack" aria-label={t("key")}>
          {printed.zones.map(({ id, note }) => (
            <li key={id}>
              <span data-zone={id}>
                <Sign zone={id} />
              </span>
              {note && translate(note.phrase, note.text)}
            </li>
          ))}
        </ul>
        <p class="faint">{t("order")}</p>
      </div>
    </div>
  );
}
