import { catalogue } from "../words/catalogue";
import { api, ask, type Session, session } from "./client";

const t = catalogue({ guest: ["Guest {number}", "Convidado {number}"] });

let making: Promise<Session> | undefined;

/** Whoever is signed in, or else a new guest. */
export async function ensurePlayer(name?: string): Promise<Session> {
  const body = { name: name?.trim() || t("guest", { number: 100 + Math.floor(Math.random() * 900) }) };
  if (session.value) return session.value;
  // A second guest would replace the first, whose games would be lost.
  making ??= ask(api.POST("/v1/players", { body })).finally(() => {
    making = undefined;
  });
  const guest = await making;
  session.value ??= guest;
  return session.value;
}
