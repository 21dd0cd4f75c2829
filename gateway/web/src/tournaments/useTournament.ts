import { useEffect, useState } from "preact/hooks";
import { api, ask, session } from "../api/client";
import { follow } from "../api/follow";
import type { Schema } from "../api/types";
import { useFresh } from "./paging";
import type { Live } from "./types";

/** A large field makes many bulletins a second. They are gathered, and cost one read of each section. */
const GATHERING_MS = { small: 150, large: 2000 };
const LARGE_FIELD = 64;

export function useTournament(id: string): { live?: Live; error?: unknown; connected: boolean } {
  const [changed, setChanged] = useState<Live["changed"]>({});
  const [connected, setConnected] = useState(true);
  const player = session.value?.id;
  const { data: tournament, error } = useFresh(
    () => ask(api.GET("/v1/tournaments/{id}", { params: { path: { id } } })),
    [id, player],
    `${changed.summary} ${connected}`,
  );
  const large = (tournament?.entrants ?? 0) > LARGE_FIELD;

  useEffect(() => {
    if (!tournament) return;
    const heard: Live["changed"] = {};
    let timer: number | undefined;
    const stop = follow<Schema<"tournaments.v1.Bulletin">>({
      path: `/v1/tournaments/${id}/events`,
      after: changed.anything ?? tournament.version,
      countOf: (bulletin) => bulletin.version,
      onConnection: setConnected,
      onEntry(bulletin) {
        for (const section of [...bulletin.changed, "anything" as const]) heard[section] = bulletin.version;
        timer ??= setTimeout(
          () => {
            timer = undefined;
            setChanged((known) => ({ ...known, ...heard }));
          },
          GATHERING_MS[large ? "large" : "small"],
        );
      },
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [tournament?.id, large]);

  return {
    live: tournament && { tournament, changed, organising: tournament.organiser === player },
    error,
    connected,
  };
}
