import { batch, signal } from "@preact/signals";
import { api, ask, Refusal, session } from "../api/client";
import type { Schema } from "../api/types";

/** A recovery code that its owner has yet to save. It is never stored. */
export const unsaved = signal<{ player: string; code: string } | undefined>(undefined);

export function adopt({ id, name, token, recovery_code }: Schema<"player.v1.Credentials">) {
  batch(() => {
    session.value = { id, name, token, username: name };
    if (recovery_code) unsaved.value = { player: id, code: recovery_code };
  });
}

/** A token reads PLAYER.ID.SECRET. */
export function idOf(token: string): string {
  return token.split(".")[1] ?? "";
}

export function revoke(id: string) {
  return ask(api.POST("/v1/tokens/{id}/revoke", { params: { path: { id } } }));
}

export async function signOut() {
  const me = session.value;
  try {
    // A guest's last token cannot be revoked, only forgotten.
    if (me?.username) await revoke(idOf(me.token));
  } catch (error) {
    // A dead token or a ban must not keep anybody signed in.
    if (!(error instanceof Refusal && [401, 403].includes(error.status))) throw error;
  }
  session.value = null;
}
