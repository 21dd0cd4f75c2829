import { catalogue } from "../../i18n/catalogue";
import { translate } from "../../i18n/phrases";
import { CorporationBadge } from "../pieces";
import { useTable, type View } from "../table";
import { term } from "../terms";
import "./status.css";

const t = catalogue({
  status: ["State of play", "Estado do jogo"],
  auction: ["Auction", "Leilão"],
  stock: ["Stock round {number}", "Ronda de bolsa {number}"],
  operating: ["Operating round {number} of {last}", "Ronda de operações {number} de {last}"],
  single: ["Operating round {number}", "Ronda de operações {number}"],
  broken: ["broken", "falido"],
  order: ["Operating order", "Ordem de operação"],
  done: ["does not operate again this round", "não volta a operar nesta ronda"],
});

function roundName({ round, operating_rounds }: View): string {
  const [kind, number = ""] = round.split(" ");
  if (kind === "SR") return t("stock", { number });
  if (kind === "OR" && operating_rounds === 1) return t("single", { number });
  if (kind === "OR") return t("operating", { number, last: `${number.split(".")[0]}.${operating_rounds}` });
  return t("auction");
}

export function StatusBar() {
  const { view, names, money } = useTable();
  return (
    <section class="rail-status" aria-label={t("status")}>
      <strong>{roundName(view)}</strong>
      <span>
        {term("phase")} <b>{view.phase}</b>
      </span>
      <span>
        {term("bank")} <b>{view.bank_broken ? t("broken") : money(view.bank)}</b>
      </span>
      {view.facts.map(({ phrase, text }) => (
        <span key={text}>{translate(phrase, text, names)}</span>
      ))}
      <OperatingOrder />
    </section>
  );
}

function OperatingOrder() {
  const { view } = useTable();
  const floated = view.operating_order.filter((id) =>
    view.corporations.some((c) => c.id === id && c.floated),
  );
  const ahead = view.operating ? [...new Set([view.operating, ...view.to_operate])] : floated;
  const done = floated.filter((id) => !ahead.includes(id));
  if (floated.length === 0) return null;
  return (
    <div class="rail-order">
      <span aria-hidden="true">{t("order")}</span>
      <ol aria-label={t("order")}>
        {done.map((id) => (
          <li key={id} class="rail-operated">
            {id}
            <span class="visually-hidden"> {t("done")}</span>
          </li>
        ))}
        {ahead.map((id) => (
          <li key={id} aria-current={id === view.operating ? "step" : undefined}>
            <CorporationBadge id={id} />
          </li>
        ))}
      </ol>
    </div>
  );
}
