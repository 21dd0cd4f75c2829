import type { ListedMove } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { translate } from "../../i18n/phrases";
import { Notice } from "../../ui/Notice";
import { byId, ofKind, useTable } from "../table";
import { ConfirmedMove } from "./ConfirmedMove";

const t = catalogue({
  must: ["{id} must buy a train.", "A {id} tem de comprar um comboio."],
  short: [
    "The bank's cheapest costs {price}. The treasury has {treasury}, and its president {cash}.",
    "O mais barato do banco custa {price}. A tesouraria tem {treasury} e o presidente {cash}.",
  ],
  limit: [
    "A corporation may own at most {limit} trains in this phase.",
    "Nesta fase, uma companhia pode ter no máximo {limit} comboios.",
  ],
  question: ["Declare bankruptcy?", "Declarar falência?"],
  warning: [
    "The game ends at once, for everybody, and is scored. This cannot be undone.",
    "O jogo termina de imediato, para todos, e é pontuado. Não é possível desfazer.",
  ],
  answer: ["Declare bankruptcy", "Declarar falência"],
});

/** Explains a forced discard or a forced purchase of a train. */
export function TrainNotice() {
  const { view, moves, money } = useTable();
  if (ofKind(moves, "discard_train").length > 0)
    return <Notice>{t("limit", { limit: view.train_limit })}</Notice>;
  const corporation = byId(view.corporations, view.operating);
  if (!view.forced_purchase || moves.length === 0 || !corporation) return null;
  const { must_buy, price, from_president } = view.forced_purchase;
  const cash = money(view.players[corporation.president ?? 0]?.cash ?? 0);
  return (
    <Notice>
      {must_buy && <b>{t("must", { id: corporation.id })} </b>}
      {from_president > 0 && t("short", { price: money(price), treasury: money(corporation.cash), cash })}
    </Notice>
  );
}

export function Bankruptcy({ moves: [listed] }: { moves: ListedMove[] }) {
  if (!listed) return null;
  return (
    <ConfirmedMove
      label={translate(listed.phrase, listed.label)}
      question={t("question")}
      warning={t("warning")}
      answer={t("answer")}
      move={listed.move}
    />
  );
}
