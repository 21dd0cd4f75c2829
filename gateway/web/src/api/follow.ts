import { api, ask, session } from "./client";

interface Following<Entry> {
  /** Such as `/v1/games/ID/events`. */
  path: string;
  /** The count of the last entry that is known. */
  after: number;
  countOf(entry: Entry): number;
  onEntry(entry: Entry): void;
  onConnection?(live: boolean): void;
}

const LONGEST_PAUSE_SECONDS = 10;
const SECONDS_TO_CONNECT = 20;

/**
 * Follows a stream, and resumes it with no gap or repeat until the returned function is called.
 * It uses a WebSocket, because a browser allows a site only six event sources over all its tabs.
 */
export function follow<Entry>({ path, after, countOf, onEntry, onConnection }: Following<Entry>): () => void {
  let socket: WebSocket | undefined;
  let timer: number | undefined;
  let attempt = 0;
  let failures = 0;

  function hangUp() {
    attempt++;
    clearTimeout(timer);
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
  }

  function lost() {
    hangUp();
    onConnection?.(false);
    const seconds = Math.min(0.25 * 2 ** failures++, LONGEST_PAUSE_SECONDS);
    // Chance spreads out the listeners of a gateway that has restarted.
    timer = setTimeout(open, seconds * (500 + 500 * Math.random()));
  }

  async function open() {
    hangUp();
    const mine = attempt;
    // A network that swallows packets would leave the attempt hanging for minutes.
    timer = setTimeout(lost, SECONDS_TO_CONNECT * 1000);
    const ticket = session.peek() && (await ask(api.POST("/v1/tickets")).catch(() => undefined));
    if (mine !== attempt) return;
    if (ticket === undefined) return lost();
    const query = new URLSearchParams({ after: String(after), ...(ticket && { ticket: ticket.ticket }) });
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}?${query}`);
    socket.onopen = () => {
      clearTimeout(timer);
      failures = 0;
      onConnection?.(true);
    };
    socket.onmessage = (message) => {
      const entry: Entry = JSON.parse(message.data);
      after = countOf(entry);
      onEntry(entry);
    };
    socket.onclose = lost;
  }

  // A phone that wakes may hold a dead socket, and cannot tell.
  const woken = () => document.visibilityState === "visible" && open();
  const listening = new AbortController();
  addEventListener("online", open, { signal: listening.signal });
  addEventListener("offline", lost, { signal: listening.signal });
  document.addEventListener("visibilitychange", woken, { signal: listening.signal });
  open();
  return () => {
    listening.abort();
    hangUp();
  };
}
