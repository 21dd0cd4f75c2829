import { useState } from "preact/hooks";
import type { ListedMove } from "../../api/types";
import { subjectOf } from "../../game/moves";
import { catalogue } from "../../i18n/catalogue";
import { byId, useTable } from "../table";
import { Picker } from "./Picker";
import { PricedMove } from "./PricedMove";

const t = catalogue({
  buy: ["Buy a private", "Comprar uma privada"],
  choose: ["Choose a private", "Escolha uma privada"],
  about: ["{name} belongs to {owner}, and earns {income}.", "{name} pertence a {owner} e rende {income}."],
});

/** A corporation's purchase, or a player's. It is listed through much of a turn, so it stays folded outside its own step. */
export function PrivatePurchase({ moves }: { moves: ListedMove[] }) {
  const { view, printed, names, money } = useTable();
  const [id, setId] = useState("");
  const chosen = moves.find((move) => subjectOf(move, "private") === id);
  const card = byId(printed.privates, id);
  const company = byId(view.privates, id);
  const owner = names[company?.owner?.seat ?? -1] ?? "";
  const options = moves
    .map((move) => subjectOf(move, "private"))
    .map((id) => ({ id, name: byId(printed.privates, id)?.name ?? id, face: id }));
  const form = (
    <div class="stack">
      <Picker label={t("choose")} options={options} chosen={id} onChoose={setId} />
      {chosen && card && company && (
        <>
          <p class="small">{t("about", { name: card.name, owner, income: money(company.income) })}</p>
          <PricedMove listed={chosen} />
        </>
      )}
    </div>
  );
  if (view.step === "privates") return form;
  return (
    <details class="rail-fold">
      <summary>{t("buy")}</summary>
      {form}
    </details>
  );
}
