// A title's options, as the server describes them, read from and written to a request.
import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { say } from "../i18n/phrases";
import type { Title } from "../titles";

export type Options = Schema<"game.v1.OptionsInput">;
export type Option = Schema<"api.v1.TitleOption">;
type Value = boolean | number | string | undefined;
type Fields = Record<string, unknown> & { optional_rules?: string[] };

const t = catalogue({ yes: ["Yes", "Sim"], no: ["No", "Não"] });

const fieldsOf = (title: Title, options: Options = {}): Fields => Reflect.get(options, title.family) ?? {};

/** The options that a form can ask for. */
export const simpleOptions = (title: Title) => title.options.filter(({ kind }) => kind !== "structured");

/** What is chosen, or else the default. */
export function optionValue(title: Title, options: Options | undefined, option: Option): Value {
  const fields = fieldsOf(title, options);
  const given = fields[option.id];
  if (option.kind === "optional_rule") return fields.optional_rules?.includes(option.id) ?? false;
  if (option.kind === "flag") return Boolean(given ?? option.on_by_default);
  if (option.kind === "number") return Number(given) || undefined;
  return (option.values.find(({ value }) => value === given) ?? option.values[0])?.value;
}

export function withOption(
  title: Title,
  options: Options | undefined,
  option: Option,
  value: Value,
): Options {
  const fields = fieldsOf(title, options);
  const others = fields.optional_rules?.filter((id) => id !== option.id) ?? [];
  const change =
    option.kind === "optional_rule"
      ? { optional_rules: value ? [...others, option.id] : others }
      : { [option.id]: value === "" ? undefined : value };
  return { [title.family]: { ...fields, ...change } };
}

/** Each option's name and value, for display. One that is left out and has no default is not listed. */
export function optionsInWords(title: Title, options: Options | undefined): [string, string][] {
  return simpleOptions(title).flatMap((option): [string, string][] => {
    const value = optionValue(title, options, option);
    if (value === undefined || value === "") return [];
    if (typeof value === "boolean") return [[say(option.caption), t(value ? "yes" : "no")]];
    const choice = option.values.find((each) => each.value === value);
    return [[say(option.caption), choice ? say(choice.caption) : String(value)]];
  });
}
