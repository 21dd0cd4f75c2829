import { useState } from "preact/hooks";
import { catalogue } from "../../i18n/catalogue";
import { InputField } from "../../ui/Field";
import { useLoad } from "../../ui/hooks";
import { Failure } from "../../ui/Notice";
import { Choice } from "../Choice";
import { readStandings } from "../reading";
import { formatNumber } from "../terms";
import { CommandForm, type CommandTarget } from "./CommandForm";

const t = catalogue({
  standing: ["Points now: {points}.", "Pontos atuais: {points}."],
  penalised: [
    "Points now: {points}, after penalties of {penalty}.",
    "Pontos atuais: {points}, depois de penalizações de {penalty}.",
  ],
  what: ["What to do", "O que fazer"],
  take: ["Take points off", "Retirar pontos"],
  give: ["Give points back", "Devolver pontos"],
  points: ["Points", "Pontos"],
});

export function Penalise(target: CommandTarget) {
  const { id } = target.tournament;
  const entrant = target.entrant?.id ?? "";
  const [way, setWay] = useState<"take" | "give">("take");
  const [typed, setTyped] = useState("");
  const { data, error } = useLoad(() => readStandings(id, { entrant }), [id, entrant]);
  const line = data?.standings[0];
  const points = Number(typed) * (way === "take" ? 1 : -1);
  return (
    <CommandForm needsReason target={target} command={points ? { penalise: { entrant, points } } : undefined}>
      <Failure error={error} />
      {line && (
        <p>
          {t(line.penalty ? "penalised" : "standing", {
            points: formatNumber(line.points),
            penalty: formatNumber(line.penalty),
          })}
        </p>
      )}
      {!!line?.penalty && (
        <Choice
          label={t("what")}
          options={(["take", "give"] as const).map((value) => ({ value, name: t(value) }))}
          value={way}
          onChange={setWay}
        />
      )}
      <InputField
        label={t("points")}
        type="number"
        required
        min={0}
        max={way === "give" ? line?.penalty : undefined}
        step="any"
        value={typed}
        onValue={setTyped}
      />
    </CommandForm>
  );
}
