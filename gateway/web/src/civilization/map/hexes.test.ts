import { expect, test } from "vitest";
import type { ListedMove } from "../../api/types";
import { partial } from "../../testing/fixtures";
import { outline, spaceOf, towards } from "./hexes";
import { targetsOf } from "./targets";

test("the outline of two neighbours leaves out the edge that they share", () => {
  expect(outline(["0,0", "1,0"].map(spaceOf)).match(/M/g)).toHaveLength(10);
});

test("the down arrow zigzags, so as to keep to a column", () => {
  const spaces = ["-1,1", "0,1", "-1,2", "0,2"].map(spaceOf);

  expect(towards(spaceOf("0,0"), [0, 1], spaces)).toEqual(spaceOf("0,1"));
  expect(towards(spaceOf("0,1"), [0, 1], spaces)).toEqual(spaceOf("-1,2"));
});

test("a tile is picked by any space that it covers, and another move by its first space only", () => {
  const details = { subjects: ["0,0", "1,0"].map((id) => ({ kind: "space", id })) };
  const tile = partial<ListedMove>({ move: { civilization: { place_tile: {} } }, details });
  const token = partial<ListedMove>({ move: { civilization: { pick_space: {} } }, details });

  expect(Object.fromEntries(targetsOf([tile, token]))).toEqual({ "0,0": [tile, token], "1,0": [tile] });
});
