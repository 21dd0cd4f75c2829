import { catalogue } from "../i18n/catalogue";
import { say } from "../i18n/phrases";
import type { Title } from "../titles";
import { Check } from "../ui/Field";
import { Select } from "../ui/Select";
import { NumberField } from "./NumberField";
import { type Option, type Options, optionValue, simpleOptions, withOption } from "./options";
import "./fields.css";

const t = catalogue({
  draws: ["Fix what is left to chance", "Fixar o que é sorteado"],
  unrated: ["A rated game allows none of these.", "Um jogo pontuado não permite nenhuma destas opções."],
});

interface Props {
  title: Title;
  /** Clear it when the title changes: the server refuses another title's options. */
  value: Options | undefined;
  onChange(value: Options): void;
}

function OptionField({ title, value: options, onChange, option }: Props & { option: Option }) {
  const value = optionValue(title, options, option);
  const field = {
    label: say(option.caption),
    hint: option.hint && say(option.hint),
    onChange: (chosen: typeof value) => onChange(withOption(title, options, option, chosen)),
  };
  if (typeof value === "boolean") return <Check {...field} checked={value} />;
  if (typeof value !== "string")
    return <NumberField {...field} min={1} max={option.most} optional value={value} />;
  const choices = option.values.map((each) => [each.value, say(each.caption)] as const);
  return <Select {...field} value={value} choices={choices} />;
}

export function OptionsFields(props: Props) {
  const options = simpleOptions(props.title);
  const draws = options.filter((option) => option.fixes_a_draw);
  const fields = (shown: Option[]) => (
    <div class="lobby-fields">
      {shown.map((option) => (
        <OptionField key={option.id} {...props} option={option} />
      ))}
    </div>
  );
  return (
    <>
      {fields(options.filter((option) => !option.fixes_a_draw))}
      {draws.length > 0 && (
        <details class="lobby-draws">
          <summary>{t("draws")}</summary>
          <p class="faint small">{t("unrated")}</p>
          {fields(draws)}
        </details>
      )}
    </>
  );
}
