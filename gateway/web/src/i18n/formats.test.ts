import { afterEach, expect, test } from "vitest";
import { catalogue, interpolate, language } from "./catalogue";
import { formatList, formatWait, money } from "./formats";

afterEach(() => {
  language.value = "en";
});

test("a negative sum has its minus sign before the sign of its currency", () => {
  expect(money(-1200, "¥")).toBe("−¥1,200");
});

test("a list is joined in the reader's language", () => {
  language.value = "pt";

  expect(formatList(["Anna", "Ben", "Cleo"])).toBe("Anna, Ben e Cleo");
});

test("a wait is rounded up to minutes, and beyond two hours to hours", () => {
  expect([121, 7200, 7201].map(formatWait)).toEqual(["3 minutes", "120 minutes", "3 hours"]);
});

test("a placeholder with no value stays as written, but zero is a value", () => {
  expect(interpolate("{count} of {limit}", { count: 0 })).toBe("0 of {limit}");
});

test("a catalogue answers in the language chosen at the time of the call", () => {
  const t = catalogue({ round: ["Round {number}", "Ronda {number}"] });
  language.value = "pt";

  expect(t("round", { number: 2 })).toBe("Ronda 2");
});
