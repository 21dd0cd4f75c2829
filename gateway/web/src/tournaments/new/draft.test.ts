import { beforeAll, expect, test } from "vitest";
import { type Title, titles } from "../../titles";
import { changed, type Draft, newDraft, regulationsOf, seatRange, withChoice } from "./draft";

beforeAll(() => {
  titles.value = [
    { id: "wide", fewest_seats: 2, most_seats: 6 },
    { id: "narrow", fewest_seats: 3, most_seats: 4 },
    { id: "other", fewest_seats: 2, most_seats: 5 },
  ] as Title[];
});

const choose = (draft: Draft, index: number, title: string) =>
  changed(draft, { titles: withChoice(draft, index, { title }) });
const played = (draft: Draft) => regulationsOf(draft).titles?.map(({ title }) => title);

test("what a format has no use for is not sent, and is back with the format", () => {
  const swiss = changed(newDraft("season"), {
    format: "swiss",
    divisions: " Gold \n\nIron",
    late_entry: true,
  });
  const groups = regulationsOf(changed(swiss, { format: "groups", same_set_up: true }));

  expect(regulationsOf(swiss).late_entry).toBe(true);
  for (const name of ["divisions", "promote", "relegate", "call_reserves"])
    expect(regulationsOf(swiss)).not.toHaveProperty(name);
  expect(groups).toMatchObject({
    divisions: ["Gold", "Iron"],
    promote: 2,
    late_entry: false,
    same_set_up: false,
  });
});

test("the final keeps its title when the number of heats changes or the semifinals go", () => {
  const draft = choose(choose(newDraft("convention"), 1, "narrow"), 4, "other");

  expect(played(draft)).toEqual(["wide", "narrow", "wide", "wide", "other"]);
  expect(played(changed(draft, { rounds: 2, semifinals: 0 }))).toEqual(["wide", "narrow", "other"]);
});

test("a table must suit every title that is played, and no other", () => {
  const six = changed(newDraft("convention"), { table_size: 6, semifinals: 6 });
  const narrow = choose(six, 0, "narrow");
  const moved = choose(changed(narrow, { format: "swiss", rounds: 1 }), 0, "other");

  expect(regulationsOf(narrow)).toMatchObject({ table_size: 4, semifinals: 4, place_points: [5, 3, 2, 1] });
  expect([seatRange(narrow), seatRange(moved)]).toEqual([
    [3, 4],
    [2, 5],
  ]);
});

test("all results count once there are no more rounds than best results", () => {
  const best = (rounds: number) => regulationsOf(changed(newDraft("convention"), { rounds })).best_results;
  expect([3, 2, 1].map(best)).toEqual([2, 0, 0]);
});
