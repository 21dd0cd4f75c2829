import type { Game, ListedMove, Schema, Update } from "../api/types";
import type { Tab } from "../ui/Tabs";

/** The props that the game page passes to a title's table. */
export interface TableProps {
  /** The game at the version on screen. */
  game: Game;
  components: Schema<"game.v1.Components">;
  /** The players' names, by seat. */
  names: string[];
  /** The seats that the viewer holds: none for a spectator, several in hot-seat play. */
  mySeats: number[];
  /** What the viewer may do in `game`. Out of turn, only what its title allows then. Empty in the past. */
  moves: ListedMove[];
  /** The log up to the version that is shown, without what was undone. */
  updates: Update[];
  /** Whether an earlier version is on screen. */
  past: boolean;
  /** Whether a move is being sent. */
  busy: boolean;
  /** Resolves to whether the move was accepted. The page shows any refusal. */
  play(move: Schema<"game.v1.MoveInput">): Promise<boolean>;
  /** The page's own tabs, such as the log and the chat, to hand on to `TableLayout`. */
  sideTabs: Tab[];
}
