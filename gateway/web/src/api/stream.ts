import { api, session, unwrap } from "./client";

interface Subscription<Message> {
  /** Such as `/v1/games/ID/events`. */
  path: string;
  /** The cursor of the last message already received. */
  after: number;
  cursorOf(parsed: Message): number;
  onMessage(parsed: Message): void;
  onConnection?(live: boolean): void;
}

const MAX_BACKOFF_SECONDS = 10;
const CONNECT_TIMEOUT_SECONDS = 20;

/**
 * Follows a stream, and resumes it with no gap or repeat until the returned function is called.
 * It uses a WebSocket, because a browser allows a site only six event sources over all its tabs.
 */
export function subscribe<Message>({
  path,
  after,
  cursorOf,
  onMessage,
  onConnection,
}: Subscription<Message>): () => void {
  let socket: WebSocket | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let attempt = 0;
  let failures = 0;

  function disconnect() {
    attempt++;
    clearTimeout(timer);
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
  }

  function reconnectLater() {
    disconnect();
    onConnection?.(false);
    const seconds = Math.min(0.25 * 2 ** failures++, MAX_BACKOFF_SECONDS);
    // Jitter keeps all clients of a restarted gateway from reconnecting at once.
    timer = setTimeout(open, seconds * (500 + 500 * Math.random()));
  }

  async function open() {
    disconnect();
    const thisAttempt = attempt;
    // Without a timeout, a network that drops packets would leave the attempt hanging for minutes.
    timer = setTimeout(reconnectLater, CONNECT_TIMEOUT_SECONDS * 1000);
    const ticket = session.peek() && (await unwrap(api.POST("/v1/tickets")).catch(() => undefined));
    if (thisAttempt !== attempt) return;
    if (ticket === undefined) return reconnectLater();
    const query = new URLSearchParams({ after: String(after), ...(ticket && { ticket: ticket.ticket }) });
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}?${query}`);
    socket.onopen = () => {
      clearTimeout(timer);
      failures = 0;
      onConnection?.(true);
    };
    socket.onmessage = (message) => {
      const parsed: Message = JSON.parse(message.data);
      after = cursorOf(parsed);
      onMessage(parsed);
    };
    socket.onclose = reconnectLater;
  }

  // A phone that wakes from sleep may hold a dead socket without knowing it.
  const onVisibilityChange = () => document.visibilityState === "visible" && open();
  const listeners = new AbortController();
  addEventListener("online", open, { signal: listeners.signal });
  addEventListener("offline", reconnectLater, { signal: listeners.signal });
  document.addEventListener("visibilitychange", onVisibilityChange, { signal: listeners.signal });
  open();
  return () => {
    listeners.abort();
    disconnect();
  };
}
