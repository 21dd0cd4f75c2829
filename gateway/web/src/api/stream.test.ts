import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { subscribe } from "./stream";

class FakeSocket {
  onopen?: () => void;
  onmessage?: (message: { data: string }) => void;
  onclose?: () => void;
  close = vi.fn();

  constructor(readonly url: string) {
    sockets.push(this);
  }
}

let sockets: FakeSocket[];
let unsubscribe: () => void;
const onMessage = vi.fn();
const latest = () => sockets.at(-1) as FakeSocket;

beforeEach(() => {
  sockets = [];
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", FakeSocket);
  vi.spyOn(Math, "random").mockReturnValue(1);
  unsubscribe = subscribe<{ version: number }>({
    path: "/v1/feed",
    after: 3,
    cursorOf: ({ version }) => version,
    onMessage,
  });
});

afterEach(() => {
  unsubscribe();
  vi.useRealTimers();
});

function millisecondsToReconnect(): number {
  const start = Date.now();
  latest().onclose?.();
  vi.advanceTimersToNextTimer();
  return Date.now() - start;
}

test("a dropped stream resumes after the last message received", () => {
  latest().onmessage?.({ data: '{"version": 7}' });
  millisecondsToReconnect();

  expect(onMessage).toHaveBeenLastCalledWith({ version: 7 });
  expect(sockets.map(({ url }) => new URL(url).search)).toEqual(["?after=3", "?after=7"]);
});

test("the wait doubles with each failure, up to ten seconds", () => {
  expect(Array.from({ length: 7 }, millisecondsToReconnect)).toEqual([
    250, 500, 1000, 2000, 4000, 8000, 10_000,
  ]);
});

test("a connection that opens resets the wait", () => {
  millisecondsToReconnect();
  latest().onopen?.();

  expect(millisecondsToReconnect()).toBe(250);
});

test("a connection that never opens is replaced", () => {
  vi.advanceTimersByTime(20_250);

  expect(sockets.map(({ close }) => close.mock.calls.length > 0)).toEqual([true, false]);
});

test("nothing reconnects after unsubscribing", () => {
  latest().onclose?.();
  unsubscribe();
  dispatchEvent(new Event("online"));
  vi.runAllTimers();

  expect(sockets).toHaveLength(1);
});
