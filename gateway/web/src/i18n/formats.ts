import { language } from "./catalogue";

export const locale = () => (language.value === "pt" ? "pt-PT" : "en");

/** `sign` is a title's `currency`. */
export function money(amount: number, sign: string): string {
  return `${amount < 0 ? "−" : ""}${sign}${Math.abs(amount).toLocaleString(locale())}`;
}

export function formatList(items: readonly string[]): string {
  return new Intl.ListFormat(locale()).format(items);
}

/** A long wait, rounded up to minutes or hours. */
export function formatWait(seconds: number): string {
  const [unit, size] = seconds > 7200 ? ["hour", 3600] : ["minute", 60];
  return Math.ceil(seconds / size).toLocaleString(locale(), { style: "unit", unit, unitDisplay: "long" });
}

/** An RFC 3339 time, in the reader's own zone. */
export function formatTime(time: string): string {
  return new Date(time).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
