import createClient from "openapi-fetch";
import { stored } from "../stored";
import type { paths } from "./schema";
import type { Schema } from "./types";

export interface Session {
  id: string;
  name: string;
  token: string;
  /** A guest has none. */
  username?: string;
}

/** Who is signed in. */
export const session = stored<Session | null>("session", null);

/** The gateway's refusal of a call, or with no `problem` its silence. */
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

const SECONDS_BEFORE_RETRIES = [0.3, 1, 2, 4];
const SECONDS_FOR_AN_ANSWER = 60;

/** A game that the archive has lost also answers 503, but a moment's wait will not bring it back. */
async function isOutage(response: Response): Promise<boolean> {
  if (![502, 503, 504].includes(response.status)) return false;
  const problem = await response
    .clone()
    .json()
    .catch(() => undefined);
  return problem?.code !== "archive_incomplete";
}

/** Sends a request, and again after an outage if that cannot do anything twice. */
async function persist(request: Request): Promise<Response> {
  const repeatable = request.method === "GET" || request.headers.has("Idempotency-Key");
  function send() {
    const timeout = AbortSignal.timeout(SECONDS_FOR_AN_ANSWER * 1000);
    // Safari before 17.4 has no `any`, and lets an unwanted call finish.
    return fetch(request.clone(), { signal: AbortSignal.any?.([request.signal, timeout]) ?? timeout });
  }
  for (const seconds of repeatable ? SECONDS_BEFORE_RETRIES : []) {
    const response = await send().catch(() => undefined);
    request.signal.throwIfAborted();
    if (response && !(await isOutage(response))) return response;
    await new Promise((wake) => setTimeout(wake, seconds * 1000));
  }
  return send();
}

/** Every public call, typed, as whoever is signed in. Pass what it returns to `ask`. */
export const api = createClient<paths>({ fetch: persist });

api.use({
  onRequest({ request }) {
    const token = session.peek()?.token;
    if (token && !request.headers.has("Authorization"))
      request.headers.set("Authorization", `Bearer ${token}`);
  },
  async onResponse({ request, response }) {
    if (response.status !== 401) return;
    const problem = await response.clone().json();
    // Signing in voids the guest's token, and a late refusal of that one must not end the account's session.
    const ours = request.headers.get("Authorization") === `Bearer ${session.peek()?.token}`;
    if (ours && problem.code === "bad_token") session.value = null;
  },
});

/** A call's answer. Throws a `Refusal`. */
export async function ask<T>(call: Promise<{ data?: T; error?: unknown; response: Response }>): Promise<T> {
  const result = await call.catch(() => undefined);
  if (result?.response.ok) return result.data as T;
  const error = result?.error;
  const isProblem = typeof error === "object" && error !== null && "code" in error;
  const retrySeconds = Number(result?.response.headers.get("Retry-After")) || 0;
  throw new Refusal(isProblem ? (error as Schema<"api.v1.Problem">) : undefined, retrySeconds);
}

/** A header that makes a call safe to repeat. `randomUUID` is missing from pages served without TLS. */
export function once(): { "Idempotency-Key": string } {
  return { "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
}
