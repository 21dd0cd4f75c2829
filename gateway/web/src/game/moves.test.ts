import { expect, test } from "vitest";
import type { Game, ListedMove } from "../api/types";
import { partial } from "../testing/fixtures";
import { mayMoveOutOfTurn, withAmount } from "./moves";

test("an amount goes into the field that the range names, in a copy of the move", () => {
  const listed = partial<ListedMove>({
    move: { seat: 1, rail: { bid: { private: "HB", price: 25 } } },
    range: { field: "price" },
  });

  expect(withAmount(listed, 40)).toEqual({ seat: 1, rail: { bid: { private: "HB", price: 40 } } });
  expect(listed.move.rail?.bid?.price).toBe(25);
});

test("out of turn, only a seat with an unused private may have moves", () => {
  const privates = [{ owner: { seat: 0 } }, { owner: { seat: 1 }, used: true }];
  const game = partial<Game>({ status: "active", state: { rail: { privates } } });

  expect([0, 1, 2].map((seat) => mayMoveOutOfTurn(game, seat))).toEqual([true, false, false]);
  expect(mayMoveOutOfTurn({ ...game, status: "settling" }, 0)).toBe(false);
});
