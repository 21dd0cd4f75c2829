import type { ListedMove } from "../../api/types";
import { subjectOf } from "../../game/moves";
import { catalogue } from "../../i18n/catalogue";
import { byId, type Table } from "../table";

const t = catalogue({
  rises: ["The price rises to {to}.", "A cotação sobe para {to}."],
  falls: ["The price falls to {to}.", "A cotação desce para {to}."],
  stays: ["The price stays at {to}.", "A cotação fica em {to}."],
  floats: ["{id} floats.", "A {id} flutua."],
  president: ["{name} becomes president.", "{name} passa a presidente."],
  helps: ["The president pays {sum} of it.", "O presidente paga {sum}."],
  phase: ["Phase {phase} begins.", "Começa a fase {phase}."],
  rusts: ["Every {train}-train rusts.", "Os comboios {train} enferrujam."],
  consent: ["{name} must agree.", "{name} tem de aceitar."],
});

/** Describes the outcome that the server lists with a move. */
export function outcomeOf(listed: ListedMove, { view, names, money }: Table): string {
  const outcome = listed.details?.rail;
  if (!outcome) return "";
  const id = subjectOf(listed, "corporation");
  const from = byId(view.corporations, id)?.cell?.price;
  const to = outcome.cell?.price;
  const { floats, new_president, from_president, phase, rusts, consent } = outcome;
  return [
    from && to && t(to > from ? "rises" : to < from ? "falls" : "stays", { to: money(to) }),
    floats && t("floats", { id }),
    new_president !== undefined && t("president", { name: names[new_president] ?? "" }),
    from_president && t("helps", { sum: money(from_president) }),
    phase && t("phase", { phase }),
    rusts && t("rusts", { train: rusts }),
    consent !== undefined && t("consent", { name: names[consent] ?? "" }),
  ]
    .filter(Boolean)
    .join(" ");
}
