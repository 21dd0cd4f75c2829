import { catalogue } from "../i18n/catalogue";
import { api, type Session, session, unwrap } from "./client";

const t = catalogue({ guest: ["Guest {number}", "Convidado {number}"] });

let pendingGuest: Promise<Session> | undefined;

/** Returns the signed-in player, creating a guest if there is none. */
export async function ensurePlayer(name?: string): Promise<Session> {
  const body = { name: name?.trim() || t("guest", { number: 100 + Math.floor(Math.random() * 900) }) };
  if (session.value) return session.value;
  // Concurrent calls share one request: a second guest would replace the first, and lose its games.
  pendingGuest ??= unwrap(api.POST("/v1/players", { body })).finally(() => {
    pendingGuest = undefined;
  });
  const guest = await pendingGuest;
  session.value ??= guest;
  return session.value;
}
