import { useState } from "preact/hooks";
import { catalogue } from "../../i18n/catalogue";
import { OptionsFields } from "../../lobby/OptionsFields";
import type { Options } from "../../lobby/options";
import { seatsFor, titleOrFirst, titles } from "../../titles";
import { Check } from "../../ui/Field";
import { Select } from "../../ui/Select";
import { CommandForm, type CommandTarget } from "./CommandForm";

const t = catalogue({
  title: ["Title", "Jogo"],
  own: ["Choose its options", "Escolher as opções"],
  otherwise: [
    "Otherwise the regulations’ options apply to their own title, and the defaults to any other.",
    "Caso contrário, valem as opções do regulamento para o seu jogo, e as predefinidas para os outros.",
  ],
});

/** For one table of the draft, or for all of a round's. */
export function SetTitle(target: CommandTarget) {
  const { tournament, table, draft } = target;
  const seats = table?.entrants.length;
  const offered = titles.value.filter((each) => !seats || seatsFor(each, seats) === seats);
  const [id, setId] = useState(table?.title ?? draft?.title ?? tournament.regulations.title);
  const [options, setOptions] = useState<Options>();
  const title = titleOrFirst(id);
  const choice = { title: title.id, options };
  return (
    <CommandForm
      target={target}
      command={{ set_title: { round: table?.round ?? draft?.round, table: table?.number, choice } }}
    >
      <Select
        label={t("title")}
        value={title.id}
        choices={offered.map((each) => [each.id, each.name])}
        onChange={(chosen) => {
          setId(chosen);
          setOptions(undefined);
        }}
      />
      <Check label={t("own")} checked={!!options} onChange={(own) => setOptions(own ? {} : undefined)} />
      {options ? (
        <OptionsFields title={title} value={options} onChange={setOptions} />
      ) : (
        <small class="faint">{t("otherwise")}</small>
      )}
    </CommandForm>
  );
}
