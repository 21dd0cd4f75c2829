import { expect, test } from "vitest";
import { partial } from "../testing/fixtures";
import type { Title } from "../titles";
import { type Option, optionsInWords, withOption } from "./options";

const option = (id: string, kind: Option["kind"], ...values: string[]) =>
  partial<Option>({
    id,
    kind,
    caption: { text: id },
    on_by_default: kind === "flag",
    values: values.map((value) => ({ value, caption: { text: `<${value}>` } })),
  });

const [TOLLS, FERRIES] = [option("tolls", "optional_rule"), option("ferries", "optional_rule")];
const WIND = option("wind", "choice", "", "north");
const TITLE = partial<Title>({
  family: "rail",
  options: [TOLLS, WIND, option("hints", "flag"), option("limit", "number"), option("map", "structured")],
});

test("optional rules are switched on and off one at a time", () => {
  const both = withOption(TITLE, withOption(TITLE, undefined, TOLLS, true), FERRIES, true);

  expect(both).toEqual({ rail: { optional_rules: ["tolls", "ferries"] } });
  expect(withOption(TITLE, both, TOLLS, false)).toEqual({ rail: { optional_rules: ["ferries"] } });
});

test("an empty choice leaves its option out of the request", () => {
  const cleared = withOption(TITLE, withOption(TITLE, undefined, WIND, "north"), WIND, "");

  expect(JSON.stringify(cleared)).toBe('{"rail":{}}');
});

test("options are put in words with their defaults, and without those that have none", () => {
  expect(optionsInWords(TITLE, undefined)).toEqual([
    ["tolls", "No"],
    ["hints", "Yes"],
  ]);
  expect(optionsInWords(TITLE, withOption(TITLE, undefined, WIND, "north"))).toContainEqual([
    "wind",
    "<north>",
  ]);
});
