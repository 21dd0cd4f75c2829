import { useEffect, useRef, useState } from "preact/hooks";
import { api, idempotencyKey, Refusal, unwrap } from "../../api/client";
import type { Schema } from "../../api/types";

const RETRYABLE_CODES = ["too_many_new_players", "rate_limited"];

/** Enters batches of newcomers. `waiting` is true while a rate limit holds one back. */
export function useAdmission(id: string) {
  const [waiting, setWaiting] = useState(false);
  // A batch whose response was lost may have been stored. Resent under the same key, it adds nobody twice
  // and returns its tokens.
  const unanswered = useRef(new Map<string, ReturnType<typeof idempotencyKey>>());
  const closed = useRef(false);
  useEffect(
    () => () => {
      closed.current = true;
    },
    [],
  );

  async function admit(entrants: Schema<"api.v1.NewcomerInput">[]): Promise<Schema<"api.v1.Admission">[]> {
    const batch = JSON.stringify(entrants);
    const header = unanswered.current.get(batch) ?? idempotencyKey();
    unanswered.current.set(batch, header);
    // Once the dialog is closed, nobody would see the guests' links.
    while (!closed.current) {
      try {
        const request = { params: { path: { id }, header }, body: { entrants } };
        const added = await unwrap(api.POST("/v1/tournaments/{id}/entrants", request));
        unanswered.current.delete(batch);
        return added.entrants;
      } catch (error) {
        if (!(error instanceof Refusal && RETRYABLE_CODES.includes(error.code))) throw error;
        setWaiting(true);
        await new Promise((resolve) => setTimeout(resolve, (error.retrySeconds || 1) * 1000));
        setWaiting(false);
      }
    }
    return [];
  }
  return { admit, waiting };
}
