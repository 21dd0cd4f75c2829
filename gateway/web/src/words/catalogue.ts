import { stored } from "../stored";

export type Language = "en" | "pt";
type Gaps = Record<string, string | number>;

export const language = stored<Language>("language", navigator.language.startsWith("pt") ? "pt" : "en");

export function fill(template: string, gaps: Gaps = {}): string {
  return template.replace(/\{(\w+)\}/g, (whole, name: string) => String(gaps[name] ?? whole));
}

/** The interface's sentences stand beside the component that shows them: English first, then Portuguese. */
export function catalogue<Key extends string>(sentences: Record<Key, readonly [string, string]>) {
  return (key: Key, gaps?: Gaps): string => fill(sentences[key][language.value === "pt" ? 1 : 0], gaps);
}
