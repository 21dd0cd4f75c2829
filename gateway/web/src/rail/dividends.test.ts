import { expect, test } from "vitest";
import type { Fact } from "../api/types";
import { partial, update } from "../testing/fixtures";
import { dividendsIn } from "./dividends";

test("a dividend belongs to the operating round in which it was declared", () => {
  const dividend_declared = { corporation: "CPR", revenue: 90, paid_out: true };
  const facts = [
    { stock_round_began: { number: 3 } },
    { operating_round_began: { number: 1 } },
    { dividend_declared },
    { operating_round_began: { number: 2 } },
    { dividend_declared },
  ].map((rail) => partial<Fact>({ event: { rail } }));

  expect(dividendsIn([update(1, ...facts)]).map(({ round }) => round)).toEqual(["3.1", "3.2"]);
});
