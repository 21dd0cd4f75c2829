import { useId, useState } from "preact/hooks";
import { catalogue } from "../../i18n/catalogue";
import { formatList } from "../../i18n/formats";
import { shortTitleName } from "../../titles";
import { InputField } from "../../ui/Field";
import { term } from "../terms";
import { CommandForm, type CommandTarget } from "./CommandForm";

const t = catalogue({
  any: [
    "Choose one, or type a new name. Leave it empty for none.",
    "Escolha uma, ou escreva um nome novo. Deixe em branco para nenhuma.",
  ],
  count: ["Number of divisions", "Número de divisões"],
  rated: ["The rating is that in {title}.", "O ranking é o de {title}."],
  named: ["If left empty: {names}.", "Em branco: {names}."],
  unnamed: ["If left empty, one for each group.", "Em branco, uma por grupo."],
});

export function SetDivision(target: CommandTarget) {
  const { tournament, entrant } = target;
  const [division, setDivision] = useState(entrant?.division ?? "");
  const list = useId();
  const known = [...new Set([...tournament.regulations.divisions, ...tournament.divisions])].filter(Boolean);
  return (
    <CommandForm
      target={target}
      command={entrant && { set_division: { entrant: entrant.id, division: division.trim() } }}
    >
      <InputField
        label={term("division")}
        hint={t("any")}
        list={list}
        maxLength={40}
        value={division}
        onValue={setDivision}
      />
      <datalist id={list}>
        {known.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </CommandForm>
  );
}

export function DivideByRating(target: CommandTarget) {
  const { title, divisions } = target.tournament.regulations;
  const [count, setCount] = useState("");
  return (
    <CommandForm target={target} command={{ divide_by_rating: { divisions: Number(count) } }}>
      <p>{t("rated", { title: shortTitleName(title) })}</p>
      <InputField
        label={t("count")}
        hint={t(divisions.length ? "named" : "unnamed", { names: formatList(divisions) })}
        type="number"
        min={1}
        value={count}
        onValue={setCount}
      />
    </CommandForm>
  );
}
