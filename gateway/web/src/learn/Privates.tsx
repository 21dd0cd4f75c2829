import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { money } from "../i18n/formats";
import { say } from "../i18n/phrases";
import { Point, Points } from "./parts";

const t = catalogue({
  figures: ["It costs {value}, and pays {income} a round.", "Custa {value} e rende {income} por ronda."],
});

export function Privates({ printed: { privates, currency } }: { printed: Schema<"rail.v1.Components"> }) {
  return (
    <Points>
      {privates.map(({ id, name, value, income, notes }) => (
        <Point key={id} picture={<b>{id}</b>} title={name}>
          {t("figures", { value: money(value, currency), income: money(income, currency) })}{" "}
          {notes.map(say).join(" ")}
        </Point>
      ))}
    </Points>
  );
}
