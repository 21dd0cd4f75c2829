import { useSignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { session } from "../api/client";
import { follow } from "../api/follow";
import type { Schema } from "../api/types";
import { stored } from "../stored";

type Line = Schema<"player.v1.ChatLine">;

/** The number of the last line read in each of the latest games. */
const marks = stored<[game: string, number: number][]>("chat-read", []);
const GAMES_REMEMBERED = 100;

export type Talk = ReturnType<typeof useChat>;

/** It listens while the chat is out of sight too, to count what is unread. */
export function useChat(id: string) {
  const [lines, setLines] = useState<Line[]>([]);
  const [round, setRound] = useState(0);
  const draft = useSignal("");
  useEffect(() => {
    setLines([]);
    return follow<Line>({
      path: `/v1/games/${id}/chat`,
      after: 0,
      countOf: (line) => line.number,
      onEntry: (line) => setLines((known) => [...known, line]),
    });
  }, [id, round, session.value?.id]);
  const read = marks.value.find(([game]) => game === id)?.[1] ?? 0;
  return {
    lines,
    draft,
    unread: lines.filter((line) => line.number > read && line.player !== session.value?.id).length,
    markRead() {
      const last = lines.at(-1)?.number ?? 0;
      if (last <= read) return;
      const others = marks.value.filter(([game]) => game !== id).slice(1 - GAMES_REMEMBERED);
      marks.value = [...others, [id, last]];
    },
    /** The server leaves out muted players, so a change of mutes reads the chat again. */
    reload: () => setRound((count) => count + 1),
  };
}
