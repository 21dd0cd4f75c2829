import { useSignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { session } from "../api/client";
import { subscribe } from "../api/stream";
import type { Schema } from "../api/types";
import { stored } from "../stored";

type Line = Schema<"player.v1.ChatLine">;

/** The number of the last line read in each of the latest games. */
const lastRead = stored<[game: string, number: number][]>("chat-read", []);
const MAX_GAMES = 100;

export type ChatState = ReturnType<typeof useChat>;

/** A game's chat. The subscription stays open while the chat is hidden, to count unread lines. */
export function useChat(id: string) {
  const [lines, setLines] = useState<Line[]>([]);
  const [reloads, setReloads] = useState(0);
  const draft = useSignal("");
  useEffect(() => {
    setLines([]);
    return subscribe<Line>({
      path: `/v1/games/${id}/chat`,
      after: 0,
      cursorOf: (line) => line.number,
      onMessage: (line) => setLines((known) => [...known, line]),
    });
  }, [id, reloads, session.value?.id]);
  const read = lastRead.value.find(([game]) => game === id)?.[1] ?? 0;
  return {
    lines,
    draft,
    unread: lines.filter((line) => line.number > read && line.player !== session.value?.id).length,
    markRead() {
      const last = lines.at(-1)?.number ?? 0;
      if (last <= read) return;
      const others = lastRead.value.filter(([game]) => game !== id).slice(1 - MAX_GAMES);
      lastRead.value = [...others, [id, last]];
    },
    /** The server leaves out muted players, so a change of mutes reads the chat again. */
    reload: () => setReloads((count) => count + 1),
  };
}
