import type { Game, ListedMove, Schema, Update } from "../api/types";
import type { Tab } from "../ui/Tabs";

/** What the game's page gives the table of a title. */
export interface TableProps {
  /** At the version that is shown. */
  game: Game;
  components: Schema<"game.v1.Components">;
  /** The players' names, by seat. */
  names: string[];
  /** The seats that the viewer holds: none for a spectator, several in hot-seat play. */
  mySeats: number[];
  /** What the viewer may do in `game`. Empty out of turn and in the past. */
  moves: ListedMove[];
  /** The log up to the version that is shown, without what was undone. */
  updates: Update[];
  /** An earlier version is shown. */
  past: boolean;
  /** A move is on its way. */
  busy: boolean;
  /** Says whether the move was taken. The page shows a refusal. */
  play(move: Schema<"game.v1.MoveInput">): Promise<boolean>;
  /** The page's own tabs, such as the log and the chat, to hand on to `TableLayout`. */
  companions: Tab[];
}
