import { stored } from "../stored";

export type Language = "en" | "pt";
type Placeholders = Record<string, string | number>;

export const language = stored<Language>("language", navigator.language.startsWith("pt") ? "pt" : "en");

export function interpolate(template: string, placeholders: Placeholders = {}): string {
  return template.replace(/\{(\w+)\}/g, (whole, name: string) => String(placeholders[name] ?? whole));
}

/** Declares a component's own sentences, English first and then Portuguese, and returns their look-up function. */
export function catalogue<Key extends string>(sentences: Record<Key, readonly [string, string]>) {
  return (key: Key, placeholders?: Placeholders): string =>
    interpolate(sentences[key][language.value === "pt" ? 1 : 0], placeholders);
}
