import { expect, test } from "vitest";
import { phrase } from "../testing/fixtures";
import { registerAliases, withAliases } from "./aliases";

const ATTACK = phrase("attack", { name: "player", seat: 1 }, { name: "rival", seat: 0 });

test.each(["Anna", "a", "$& (.*"])("two seats both named %s are told apart in one line", (name) => {
  const names = registerAliases([name, name], [`${name} 1`, `${name} 2`]);

  expect(withAliases(ATTACK, `${name} attacks the city of ${name}.`, names)).toBe(
    `${name} 2 attacks the city of ${name} 1.`,
  );
});

test("a name that is also a word of the line is left alone", () => {
  const names = registerAliases(["city", "standard"], ["city 1", "Bot"]);

  expect(withAliases(ATTACK, "standard attacks the city of city.", names)).toBe(
    "Bot attacks the city of city.",
  );
});
