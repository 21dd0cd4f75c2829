import { useId, useState } from "preact/hooks";
import type { ListedMove, Schema } from "../../api/types";
import { withAmount } from "../../game/moves";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { byId, useTable } from "../table";
import { MoveButton } from "./MoveButton";
import { outcomeOf } from "./outcome";

const t = catalogue({
  price: ["Price", "Preço"],
  less: ["Lower by {step}", "Baixar {step}"],
  more: ["Raise by {step}", "Subir {step}"],
  most: ["Most", "Máx."],
  range: ["From {min} to {max}.", "De {min} a {max}."],
  steps: ["From {min} to {max}, in steps of {step}.", "De {min} a {max}, de {step} em {step}."],
  bid: ["Bid {price}", "Licitar {price}"],
  buy: ["Buy for {price}", "Comprar por {price}"],
  offer: ["Offer {price}", "Oferecer {price}"],
  leaves: ["It leaves {sum} in the treasury.", "Ficam {sum} na tesouraria."],
  keeps: ["It leaves you {sum}.", "Fica com {sum}."],
  exceeds: ["That is {sum} more than the treasury has.", "São mais {sum} do que há na tesouraria."],
});

/** A bid or a purchase, with a stepper if the player chooses its price. */
export function PricedMove({ listed }: { listed: ListedMove }) {
  const { range } = listed;
  if (!range || range.min === range.max) return <MoveButton listed={listed} tone="primary" />;
  return <Stepper key={`${listed.seat} ${listed.label} ${range.max}`} listed={listed} range={range} />;
}

function Stepper({ listed, range }: { listed: ListedMove; range: Schema<"game.v1.Range"> }) {
  const table = useTable();
  const { view, money } = table;
  const { min, max, step } = range;
  const [text, setText] = useState(String(min));
  const about = useId();
  const amount = Number(text);
  const valid = text !== "" && amount >= min && amount <= max && (amount - min) % step === 0;
  const nudge = (steps: number) => {
    const stepped = min + (Math.round((amount - min) / step) + steps) * step;
    setText(String(Math.max(min, Math.min(max, stepped))));
  };
  const isBid = Boolean(listed.move.rail?.bid);
  const verb = isBid ? "bid" : listed.details?.rail?.consent === undefined ? "buy" : "offer";
  const operator = byId(view.corporations, view.operating);
  const left = ((operator ?? view.players[listed.seat])?.cash ?? 0) - amount;
  const placeholders = { min: money(min), max: money(max), step: money(step) };
  return (
    <form
      class="rail-stepper"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        if (valid) table.play(withAmount(listed, amount));
      }}
    >
      <Button aria-label={t("less", placeholders)} disabled={amount <= min} onClick={() => nudge(-1)}>
        −
      </Button>
      <input
        type="number"
        inputMode="numeric"
        aria-label={t("price")}
        aria-describedby={about}
        aria-invalid={!valid}
        {...{ min, max, step }}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <Button aria-label={t("more", placeholders)} disabled={amount >= max} onClick={() => nudge(1)}>
        +
      </Button>
      {!isBid && <Button onClick={() => setText(String(max))}>{t("most")}</Button>}
      <Button type="submit" tone="primary" disabled={!valid || table.busy}>
        {t(verb, { price: valid ? money(amount) : "…" })}
      </Button>
      <small id={about} class={valid ? "faint" : "rail-invalid"}>
        {t(step > 1 ? "steps" : "range", placeholders)}{" "}
        {valid &&
          !isBid &&
          t(!operator ? "keeps" : left < 0 ? "exceeds" : "leaves", { sum: money(Math.abs(left)) })}{" "}
        {outcomeOf(listed, table)}
      </small>
    </form>
  );
}
