import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { Refusal } from "../api/client";
import type { Schema } from "../api/types";
import { partial, phrase } from "../testing/fixtures";
import { type Title, titles } from "../titles";
import { language } from "./catalogue";
import { errorMessage, translate } from "./phrases";

vi.mock("./pt", () => ({
  translation: {
    phrases: {
      pays: "{player} paga {sum}",
      builds: "constrói {wonder}",
      fails: "Falhou: {why}.",
      costs: "Custa {price} $.",
    },
    names: { pyramids: "Pirâmides" },
    texts: {},
  },
}));

const PAYS = phrase("pays", { name: "player", seat: 1 }, { name: "sum", number: 0 });

test("an English reader gets the server's own sentence", () => {
  expect(translate(PAYS, "Ben pays 0", ["Anna", "Ben"])).toBe("Ben pays 0");
});

test("a long wait for a quota is restated in larger units", () => {
  const seconds = phrase("quota", { name: "seconds", number: 36_000 });
  const refusal = new Refusal(
    partial<Schema<"api.v1.Problem">>({ status: 429, detail: "Try again in 36000 s.", phrase: seconds }),
  );

  expect(errorMessage(refusal)).toBe("Try again in 10 hours.");
});

test("a network failure and a bug in the page have different messages", () => {
  expect(errorMessage(new Refusal())).toContain("Check your connection");
  expect(errorMessage(new TypeError("x is undefined"))).toBe("Something went wrong in this page.");
});

describe("in Portuguese", () => {
  beforeAll(async () => {
    language.value = "pt";
    await vi.dynamicImportSettled();
  });
  afterAll(() => {
    language.value = "en";
  });

  test("a seat becomes its player's name, or its number if there are no names", () => {
    expect(translate(PAYS, "", ["Anna", "Ben"])).toBe("Ben paga 0");
    expect(translate(PAYS, "")).toBe("lugar 1 paga 0");
  });

  test("nested phrases and terms are translated too", () => {
    const builds = phrase("builds", { name: "wonder", term: "pyramids", english: "Pyramids" });

    expect(translate(phrase("fails", { name: "why", phrase: builds }), "")).toBe(
      "Falhou: constrói Pirâmides.",
    );
  });

  test("a currency replaces the template's dollar signs, but none in an argument", () => {
    const price = { name: "price", text: "5$" };

    expect(translate(phrase("costs", price, { name: "currency", text: "¥" }), "")).toBe("Custa 5$ ¥.");
    expect(translate(phrase("costs", price), "")).toBe("Custa 5$ $.");
  });

  test("a title adds phrases and terms, but replaces none of the shared ones", () => {
    titles.value = [
      partial<Title>({ phrases: { sails: "zarpa de {place}", pays: "?" }, terms: { port: "porto" } }),
    ];

    expect(translate(phrase("sails", { name: "place", term: "port" }), "")).toBe("zarpa de porto");
    expect(translate(PAYS, "", ["Anna", "Ben"])).toBe("Ben paga 0");
  });

  test("a phrase with no translation falls back to English", () => {
    expect(translate(phrase("new"), "Something new.")).toBe("Something new.");
  });
});
