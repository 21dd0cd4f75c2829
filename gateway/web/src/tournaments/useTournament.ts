import { useEffect, useState } from "preact/hooks";
import { api, session, unwrap } from "../api/client";
import { subscribe } from "../api/stream";
import type { Schema } from "../api/types";
import { useLiveLoad } from "./paging";
import type { LiveTournament } from "./types";

/** A large tournament makes many bulletins a second. They are batched, so that each section is read once a batch. */
const BATCH_MS = { small: 150, large: 2000 };
const LARGE_FIELD = 64;

export function useTournament(id: string): { live?: LiveTournament; error?: unknown; connected: boolean } {
  const [changed, setChanged] = useState<LiveTournament["changed"]>({});
  const [connected, setConnected] = useState(true);
  const player = session.value?.id;
  const { data: tournament, error } = useLiveLoad(
    () => unwrap(api.GET("/v1/tournaments/{id}", { params: { path: { id } } })),
    [id, player],
    `${changed.summary} ${connected}`,
  );
  const large = (tournament?.entrants ?? 0) > LARGE_FIELD;

  useEffect(() => {
    if (!tournament) return;
    const latest: LiveTournament["changed"] = {};
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = subscribe<Schema<"tournaments.v1.Bulletin">>({
      path: `/v1/tournaments/${id}/events`,
      after: changed.anything ?? tournament.version,
      cursorOf: (bulletin) => bulletin.version,
      onConnection: setConnected,
      onMessage(bulletin) {
        for (const section of [...bulletin.changed, "anything" as const]) latest[section] = bulletin.version;
        timer ??= setTimeout(
          () => {
            timer = undefined;
            setChanged((known) => ({ ...known, ...latest }));
          },
          BATCH_MS[large ? "large" : "small"],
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
