import { expect, test } from "vitest";
import { partial } from "../testing/fixtures";
import { namesOf, seatsOf } from "./seats";

test("seats with one name are numbered, but open seats are not", () => {
  const seats = [{ name: "Anna" }, { name: "Ben" }, { name: "Anna" }, { open: true }, { open: true }];
  const names = namesOf(partial({ seats }));

  expect(names.slice(0, 3)).toEqual(["Anna 1", "Ben", "Anna 3"]);
  expect(names[3]).toBe(names[4]);
});

test("an anonymous visitor holds no seat, not even one without a player", () => {
  expect(seatsOf(partial({ seats: [{ player: "anna" }, {}] }), undefined)).toEqual([]);
});
