import { catalogue } from "../words/catalogue";
import { api, ask, type Session, session } from "./client";

const t = catalogue({ guest: ["Guest {number}", "Convidado {number}"] });

/** Whoever is signed in, or else a new guest. */
export async function ensurePlayer(name?: string): Promise<Session> {
  const body = { name: name?.trim() || t("guest", { number: 100 + Math.floor(Math.random() * 900) }) };
  session.value ??= await ask(api.POST("/v1/players", { body }));
  return session.value;
}
