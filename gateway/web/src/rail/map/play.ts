// Types and helpers shared by the map's modes: track, stations, the powers of privates and runs.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Schema } from "../../api/types";
import type { Table } from "../table";
import type { Board } from "./board";
import type { MapDisplay } from "./RailMap";

export interface MapTable extends Table {
  board: Board;
}

export interface MapMode {
  display: MapDisplay;
  controls: ComponentChildren;
}

/** State that resets when the game's version changes. */
export function useDraft<T>({ game }: Table) {
  const moment = `${game.id} ${game.version}`;
  const [draft, setDraft] = useState<{ moment: string; value?: T }>({ moment });
  return [
    draft.moment === moment ? draft.value : undefined,
    (value?: T) => setDraft({ moment, value }),
  ] as const;
}

/** A key that matches a listed tile or token move with its ranked build. */
export function buildKey({ rail }: Schema<"game.v1.Move">): string {
  const [lay, token] = [rail?.lay_tile ?? rail?.lay_private_tile, rail?.place_token];
  if (lay) return [rail?.lay_private_tile?.private, lay.hex, lay.tile, lay.rotation].join();
  return token ? [token.hex, token.city, token.neutral, token.replace_neutral].join() : "";
}

export const unique = <T>(values: readonly T[]) => [...new Set(values)];
