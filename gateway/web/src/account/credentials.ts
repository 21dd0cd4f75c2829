import { batch, signal } from "@preact/signals";
import { api, Refusal, session, unwrap } from "../api/client";
import type { Schema } from "../api/types";

/** A recovery code that its owner has yet to save. It is never stored. */
export const unsavedRecoveryCode = signal<{ player: string; code: string } | undefined>(undefined);

export function startSession({ id, name, token, recovery_code }: Schema<"player.v1.Credentials">) {
  batch(() => {
    session.value = { id, name, token, username: name };
    if (recovery_code) unsavedRecoveryCode.value = { player: id, code: recovery_code };
  });
}

/** A token has the form PLAYER.ID.SECRET. */
export function tokenId(token: string): string {
  return token.split(".")[1] ?? "";
}

export function revoke(id: string) {
  return unwrap(api.POST("/v1/tokens/{id}/revoke", { params: { path: { id } } }));
}

export async function signOut() {
  const me = session.value;
  try {
    // A guest's last token cannot be revoked, only forgotten.
    if (me?.username) await revoke(tokenId(me.token));
  } catch (error) {
    // A revoked token or a ban must not prevent signing out.
    if (!(error instanceof Refusal && [401, 403].includes(error.status))) throw error;
  }
  session.value = null;
}
