import createClient from "openapi-fetch";
import { stored } from "../stored";
import type { paths } from "./schema";
import type { Schema } from "./types";

export interface Session {
  id: string;
  name: string;
  token: string;
  /** Undefined for a guest. */
  username?: string;
}

/** The signed-in player, or null. */
export const session = stored<Session | null>("session", null);

/** An error response from the gateway. Without a `problem`, no response arrived. */
export class Refusal extends Error {
  constructor(
    readonly problem?: Schema<"api.v1.Problem">,
    readonly retrySeconds = 0,
  ) {
    super(problem?.detail ?? "The server does not answer.");
  }

  get status(): number {
    return this.problem?.status ?? 0;
  }

  get code(): string {
    return this.problem?.code ?? "unreachable";
  }
}

const RETRY_DELAYS_SECONDS = [0.3, 1, 2, 4];
const TIMEOUT_SECONDS = 60;

/** A game missing from the archive also answers 503, but retrying cannot help there. */
async function isOutage(response: Response): Promise<boolean> {
  if (![502, 503, 504].includes(response.status)) return false;
  const problem = await response
    .clone()
    .json()
    .catch(() => undefined);
  return problem?.code !== "archive_incomplete";
}

/** Sends a request, and retries it after an outage if it is idempotent. */
async function fetchWithRetries(request: Request): Promise<Response> {
  const idempotent = request.method === "GET" || request.headers.has("Idempotency-Key");
  function send() {
    const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    // Safari before 17.4 lacks `AbortSignal.any`, so there an aborted request runs to its end.
    return fetch(request.clone(), { signal: AbortSignal.any?.([request.signal, timeout]) ?? timeout });
  }
  for (const seconds of idempotent ? RETRY_DELAYS_SECONDS : []) {
    const response = await send().catch(() => undefined);
    request.signal.throwIfAborted();
    if (response && !(await isOutage(response))) return response;
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
  return send();
}

/** The typed API client, authenticated as the signed-in player. Pass a call's result to `unwrap`. */
export const api = createClient<paths>({ fetch: fetchWithRetries });

api.use({
  onRequest({ request }) {
    const token = session.peek()?.token;
    if (token && !request.headers.has("Authorization"))
      request.headers.set("Authorization", `Bearer ${token}`);
  },
  async onResponse({ request, response }) {
    if (response.status !== 401) return;
    const problem = await response.clone().json();
    // Signing in revokes the guest's token. A late 401 for that token must not end the new session.
    const isCurrentToken = request.headers.get("Authorization") === `Bearer ${session.peek()?.token}`;
    if (isCurrentToken && problem.code === "bad_token") session.value = null;
  },
});

/** Returns a call's response body, or throws a `Refusal`. */
export async function unwrap<T>(
  call: Promise<{ data?: T; error?: unknown; response: Response }>,
): Promise<T> {
  const result = await call.catch(() => undefined);
  if (result?.response.ok) return result.data as T;
  const error = result?.error;
  const isProblem = typeof error === "object" && error !== null && "code" in error;
  const retrySeconds = Number(result?.response.headers.get("Retry-After")) || 0;
  throw new Refusal(isProblem ? (error as Schema<"api.v1.Problem">) : undefined, retrySeconds);
}

/** A header that makes a call safe to retry. It avoids `randomUUID`, which pages without TLS lack. */
export function idempotencyKey(): { "Idempotency-Key": string } {
  return { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
}
