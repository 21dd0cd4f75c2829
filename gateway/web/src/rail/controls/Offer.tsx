import type { ListedMove } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { Notice } from "../../ui/Notice";
import { byId, useTable } from "../table";
import { trainName } from "../terms";
import { MoveButtons } from "./MoveButton";

const t = catalogue({
  train: [
    "{buyer} offers {price} for a {train} of {seller}. The bank's price for one is {value}.",
    "A {buyer} oferece {price} por um {train} da {seller}. O preço do banco é {value}.",
  ],
  private: [
    "{buyer} offers {price} for {name}, whose face value is {value}.",
    "A {buyer} oferece {price} por {name}, cujo valor nominal é {value}.",
  ],
  between: [
    "{buyer} offers {price} for {name}, whose face value is {value}.",
    "{buyer} oferece {price} por {name}, cujo valor nominal é {value}.",
  ],
});

/** The offer that the game waits on, for everybody to see. */
export function OpenOffer() {
  const { view, printed, names, money } = useTable();
  if (!view.offer) return null;
  const { buyer, buyer_seat, seller, train } = view.offer;
  const price = money(view.offer.price);
  const card = byId(printed.privates, view.offer.private);
  const value = money(card?.value ?? byId(printed.trains, train)?.price ?? 0);
  return (
    <Notice>
      {train
        ? t("train", { buyer, price, seller, value, train: trainName(train) })
        : t(buyer ? "private" : "between", {
            buyer: buyer || (names[buyer_seat ?? -1] ?? ""),
            price,
            value,
            name: card?.name ?? "",
          })}
    </Notice>
  );
}

export function OfferAnswer({ moves }: { moves: ListedMove[] }) {
  return (
    <div class="rail-pairs">
      <MoveButtons moves={moves} />
    </div>
  );
}
