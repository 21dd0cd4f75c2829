import { expect, test, vi } from "vitest";
import { api } from "../api/client";
import { allStandings } from "./reading";

/** Answers each read of the standings with the next page, where every second page is a last one. */
function serve(...pages: string[][]) {
  let reads = 0;
  vi.spyOn(api, "GET").mockImplementation((async () => {
    const standings = pages[reads % pages.length]?.map((entrant) => ({ entrant }));
    return { response: { ok: true }, data: { standings, has_more: ++reads % 2 === 1 } };
  }) as never);
}

test("standings that shifted between two pages are read again", async () => {
  serve(["a", "b"], ["b"], ["a", "c"], ["b"]);

  const { lines, complete } = await allStandings("t");

  expect(lines.map((line) => line.entrant)).toEqual(["a", "c", "b"]);
  expect(complete).toBe(true);
});

test("standings that keep shifting are said to be incomplete", async () => {
  serve(["a", "b"], ["b"]);

  expect((await allStandings("t")).complete).toBe(false);
});
