// Translates the server's phrases. The server sends English with each phrase, so English needs no table.

import { computed, effect, signal } from "@preact/signals";
import { Refusal } from "../api/client";
import type { Phrase } from "../api/types";
import { titles } from "../titles";
import { withAliases } from "./aliases";
import { catalogue, interpolate, language } from "./catalogue";
import { formatWait } from "./formats";
import type { Translation } from "./translation";

const t = catalogue({
  unreachable: [
    "The server does not answer. Check your connection.",
    "O servidor não responde. Verifique a ligação.",
  ],
  fault: ["Something went wrong in this page.", "Algo correu mal nesta página."],
  seat: ["seat {seat}", "lugar {seat}"],
});

const portuguese = signal<Translation | undefined>(undefined);

/** The words of shared code are in the bundle. Each title's own come with the list of titles. */
const translation = computed((): Translation | undefined => {
  const shared = language.value === "pt" ? portuguese.value : undefined;
  return (
    shared && {
      phrases: Object.assign({}, ...titles.value.map((title) => title.phrases), shared.phrases),
      names: Object.assign({}, ...titles.value.map((title) => title.terms), shared.names),
      texts: shared.texts,
    }
  );
});

effect(() => {
  document.documentElement.lang = language.value;
  if (language.value !== "pt") return;
  import("./pt").then((module) => {
    portuguese.value = module.translation;
  });
});

/** Translates a label, question, note or log line. `names` are the players' names, by seat. */
export function translate(
  phrase: Phrase | undefined,
  english: string,
  names: readonly string[] = [],
): string {
  const template = phrase && translation.value?.phrases[phrase.key];
  if (!phrase) return english;
  if (!template) return withAliases(phrase, english, names);
  const placeholders = phrase.arguments.map((argument) => [argument.name, formatArgument(argument, names)]);
  const values = Object.fromEntries(placeholders);
  // Templates write money with `$`, which stands for the argument `currency` if there is one.
  return interpolate("currency" in values ? template.replaceAll("$", "{currency}") : template, values);
}

/** Translates a sentence of a title's listing or a note of its components. */
export function say(sentence: { text: string; phrase?: Phrase }): string {
  return translate(sentence.phrase, sentence.text);
}

function formatArgument(argument: Phrase["arguments"][number], names: readonly string[]): string | number {
  const { term, phrase, seat, number, text, english = "" } = argument;
  if (term !== undefined) return nameOf({ id: term, name: english });
  if (phrase) return translate(phrase, english, names);
  if (seat !== undefined) return names[seat] ?? t("seat", { seat });
  return number ?? text ?? "";
}

export function nameOf(component: { id: string; name: string }): string {
  return translation.value?.names[component.id] ?? component.name;
}

export function textOf(component: { id: string; text: string }): string {
  return translation.value?.texts[component.id] ?? component.text;
}

export function errorMessage(error: unknown, names: readonly string[] = []): string {
  if (!(error instanceof Refusal)) return t("fault");
  if (!error.problem) return t("unreachable");
  const { phrase, detail } = error.problem;
  const sentence = translate(phrase, detail, names);
  // A daily quota gives its wait in seconds, which may be thousands.
  const seconds = error.status === 429 && phrase.arguments.find(({ name }) => name === "seconds")?.number;
  return seconds && seconds >= 120 ? sentence.replace(`${seconds} s.`, `${formatWait(seconds)}.`) : sentence;
}
