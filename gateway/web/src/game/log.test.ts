import { expect, test } from "vitest";
import { fact, milestone, moveBy, update } from "../testing/fixtures";
import { isNewlyRestored } from "./Banner";
import { mainFact, roundsOf } from "./logLayout";
import { momentAt, momentsOf, withoutUndone } from "./moments";

const BID = fact("log.bid");
const STOCK_ROUND = fact("log.stock_round", { name: "number", number: 1 });

test("an undo removes the later play from the log, but not a pause", () => {
  const log = [
    moveBy(0, 1, BID),
    moveBy(1, 2, BID),
    update(3, milestone("game_parked")),
    { ...update(4, milestone("rewound")), rewound_to: 1 },
  ];

  expect(withoutUndone(log).map(({ version }) => version)).toEqual([1, 3, 4]);
});

test("a moment is a move with its consequences, and ends at the last of its play", () => {
  const moments = momentsOf([
    update(1),
    moveBy(0, 2),
    update(3, BID),
    update(4, milestone("game_parked")),
    moveBy(1, 5),
  ]);

  expect(moments.map(({ from, version }) => `${from}-${version}`)).toEqual(["1-1", "2-3", "5-5"]);
  expect(momentAt(moments, 4)).toBe(1);
});

test("a move that ends a round has an entry in both rounds", () => {
  const rounds = roundsOf(momentsOf([moveBy(0, 1, BID, STOCK_ROUND)]), false);

  expect(rounds.map(({ entries }) => entries)).toEqual([
    [{ index: 0, facts: [BID] }],
    [{ index: 0, facts: [STOCK_ROUND] }],
  ]);
});

test("routine lines are shown only on request", () => {
  const moments = momentsOf([moveBy(0, 1, BID, fact("log.auction_turn"))]);

  expect([false, true].map((all) => roundsOf(moments, all)[0]?.entries[0]?.facts.length)).toEqual([1, 2]);
});

test("a move is summed up by its own line, not by a payment", () => {
  expect(mainFact({ from: 1, version: 1, facts: [fact("log.paid"), BID] })).toBe(BID);
});

test("a player sees the restore notice until their own next move, and a spectator until anybody's", () => {
  const log = [update(1, milestone("restored")), moveBy(1, 2)];

  expect([[0], [1], []].map((seats) => isNewlyRestored(log, seats))).toEqual([true, false, false]);
});
