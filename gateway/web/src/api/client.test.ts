import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { api, idempotencyKey, session, unwrap } from "./client";

/** Makes the gateway answer with these statuses and error codes, in order. */
function answerWith(...answers: [status: number, code?: string][]) {
  vi.stubGlobal("fetch", async () => {
    const [status, code] = answers.shift() ?? [500];
    return Response.json({ status, code }, { status });
  });
}

async function outcomeOf(call: Parameters<typeof unwrap>[0]): Promise<string> {
  const outcome = unwrap(call).then(
    () => "ok",
    (refusal) => refusal.code,
  );
  await vi.advanceTimersByTimeAsync(10_000);
  return outcome;
}

const createGame = (header = {}) =>
  api.POST("/v1/games", { params: { header }, body: { title: "1882", seats: [] } });

beforeEach(() => {
  vi.useFakeTimers();
});

afterEach(() => {
  session.value = null;
  vi.useRealTimers();
});

test("a write is retried after an outage only if it has an idempotency key", async () => {
  answerWith([503, "unavailable"], [200]);
  expect(await outcomeOf(createGame(idempotencyKey()))).toBe("ok");

  answerWith([503, "unavailable"], [200]);
  expect(await outcomeOf(createGame())).toBe("unavailable");
});

test("a game that the archive has lost is not asked for again", async () => {
  answerWith([503, "archive_incomplete"], [200]);

  expect(await outcomeOf(api.GET("/v1/games"))).toBe("archive_incomplete");
});

test("a refused token ends the session only if it is the current one", async () => {
  session.value = { id: "anna", name: "Anna", token: "new" };
  answerWith([401, "bad_token"], [401, "bad_token"]);

  await outcomeOf(api.GET("/v1/players/me", { headers: { Authorization: "Bearer old" } }));
  expect(session.value).not.toBeNull();

  await outcomeOf(api.GET("/v1/players/me"));
  expect(session.value).toBeNull();
});
