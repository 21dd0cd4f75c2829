import { catalogue } from "../../i18n/catalogue";
import { OptionsFields } from "../../lobby/OptionsFields";
import { simpleOptions } from "../../lobby/options";
import { titleName, titleOf, titles } from "../../titles";
import { Check } from "../../ui/Field";
import { Select } from "../../ui/Select";
import { Choice } from "../Choice";
import { optionsOf, type TitleChoice } from "../schedule";
import { plannedRoundName } from "../terms";
import { choices, type FieldsProps, withChoice } from "./draft";

const t = catalogue({
  game: ["Game", "Jogo"],
  several: ["Choose a game for each round", "Escolher um jogo para cada ronda"],
  groups: [
    "A group’s tables are spread over the rounds, so a player may get one of these twice and another not at all.",
    "As mesas de um grupo repartem-se pelas rondas, pelo que um jogador pode ter um destes duas vezes e outro nenhuma.",
  ],
  options: ["Options", "Opções"],
});

export function TitleFields({ draft, onChange }: FieldsProps) {
  const title = titleOf(draft.title);
  return (
    <>
      <Check
        label={t("several")}
        checked={!!draft.titles}
        onChange={(several) => onChange({ titles: several ? { rounds: [] } : undefined })}
      />
      {draft.titles ? (
        <>
          {draft.format === "groups" && <p class="faint small">{t("groups")}</p>}
          {choices(draft).map((choice, index) => (
            <RoundTitle
              key={index}
              name={plannedRoundName(draft, index + 1)}
              value={{ title: choice.title, options: optionsOf(choice, draft) }}
              onChange={(chosen) => onChange({ titles: withChoice(draft, index, chosen) })}
            />
          ))}
        </>
      ) : (
        <>
          <Choice
            label={t("game")}
            options={titles.value.map(({ id, name }) => ({ value: id, name }))}
            value={draft.title}
            onChange={(id) => onChange({ title: id, options: undefined })}
          />
          {title && (
            <OptionsFields
              title={title}
              value={draft.options}
              onChange={(options) => onChange({ options })}
            />
          )}
        </>
      )}
    </>
  );
}

interface RoundProps {
  name: string;
  value: TitleChoice;
  onChange(value: TitleChoice): void;
}

function RoundTitle({ name, value, onChange }: RoundProps) {
  const title = titleOf(value.title);
  const ids = new Set([...titles.value.map(({ id }) => id), value.title]);
  return (
    <fieldset class="regulations-round" aria-label={name}>
      <Select
        label={name}
        value={value.title}
        choices={[...ids].map((id) => [id, titleName(id)])}
        onChange={(id) => onChange({ title: id })}
      />
      {title && simpleOptions(title).length > 0 && (
        <details>
          <summary>{t("options")}</summary>
          <OptionsFields
            title={title}
            value={value.options}
            onChange={(options) => onChange({ ...value, options })}
          />
        </details>
      )}
    </fieldset>
  );
}
