import { expect, test } from "vitest";
import type { Schema } from "../api/types";
import { partial } from "../testing/fixtures";
import { firstRematch } from "./rematch";

const game = (id: string, rival = "ben") =>
  partial<Schema<"api.v1.ListedGame">>({ id, title: "1882", status: "waiting", seats: [{ player: rival }] });

test("the rematch is the oldest later game that waits with the same seats", () => {
  const newestFirst = [game("second"), game("first"), game("other", "cleo"), game("played"), game("earlier")];

  expect(firstRematch(newestFirst, "played", game("played"))).toBe("first");
});
