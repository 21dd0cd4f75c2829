import { expect, test } from "vitest";
import { BOARD } from "../testing/fixtures";
import { linkTo } from "./link";
import { emptyPosition, readLink } from "./readLink";

const LINK = "title=test&phase=2&corporation=CPR&trains=2,3&tiles=C1-8-4,A1-57-0&tokens=A1-0-CPR";
const POSITION = {
  title: "test",
  phase: "2",
  corporation: "CPR",
  trains: ["2", "3"],
  tiles: { C1: "8/4", A1: "57/0" },
  tokens: [{ hex: "A1", city: 0, owner: "CPR" }],
};

test("a position is read back from its link", () => {
  expect(linkTo(POSITION)).toBe(`/routes#${LINK}`);
  expect(readLink(BOARD, LINK)).toEqual(POSITION);
});

test("an ampersand in a corporation's id survives the link", () => {
  const position = { ...POSITION, corporation: "B&O", tokens: [{ hex: "A1", city: 0, owner: "B&O" }] };

  expect(readLink(BOARD, linkTo(position).replace("/routes#", ""))).toEqual(position);
});

test("a link that names no title is of the board at hand", () => {
  expect(readLink(BOARD, LINK.replace("title=test&", ""))).toEqual(POSITION);
});

test.each(["", "title=test"])("the link “%s” opens an empty board", (link) => {
  expect(readLink(BOARD, link)).toEqual(emptyPosition(BOARD));
});

test.each([
  ["There is no rail title “chess”.", LINK.replace("=test", "=chess")],
  ["It has no “tokens” part.", LINK.replace(/&tokens.*/, "")],
  ["There is no phase “9”.", LINK.replace("phase=2", "phase=9")],
  ["There is no corporation “PRR”.", LINK.replace("=CPR", "=PRR")],
  ["There is no train “7”.", LINK.replace("trains=2", "trains=7")],
  ["It has more than 8 trains.", LINK.replace("trains=2,3", `trains=${"2,".repeat(9)}`)],
  ["“C1-57-0” is not a tile that fits its hex.", LINK.replace("C1-8-4", "C1-57-0")],
  ["“C1-9-0” is not a tile that fits its hex.", LINK.replace("C1-8-4", "C1-8-4,C1-9-0")],
  ["“A1-0-GT” is not a token in a city with room.", `${LINK},A1-0-GT`],
  ["It is longer than 4000 characters.", LINK + ",".repeat(4000)],
])("a bad link is refused: %s", (reason, link) => {
  expect(() => readLink(BOARD, link)).toThrow(reason);
});

test("an empty position has the home stations whose city is not a choice", () => {
  expect(emptyPosition(BOARD).tokens).toEqual([{ hex: "A1", city: 0, owner: "CPR" }]);
});
