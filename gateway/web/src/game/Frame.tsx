import type { ComponentChildren } from "preact";
import type { Game } from "../api/types";

interface Props {
  /** The game at the version on screen. */
  game: Game;
  busy: boolean;
  children: ComponentChildren;
}

export function Frame({ game, busy, children }: Props) {
  return (
    <div class="full-screen" data-version={game.version} data-status={game.status} aria-busy={busy}>
      {children}
    </div>
  );
}
