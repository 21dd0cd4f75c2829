// The secret of a link seat. It travels in the link's fragment, which a browser sends in no request or referrer.

import { stored } from "../stored";
import { useFragment } from "../ui/hooks";

const MAX_SECRETS = 20;

/** Pairs of game id and secret, latest last. They are stored to survive a reload or a sign-in. */
const secrets = stored<[string, string][]>("seat-links", []);

export function linkTo(game: string, secret?: string): string {
  return `${location.origin}/games/${game}${secret ? `#seat=${secret}` : ""}`;
}

export function secretOf(game: string): string | undefined {
  return secrets.value.find(([id]) => id === game)?.[1];
}

/** Moves the secret from the URL to storage, so that a player who shares the URL does not give away the seat. */
export function useLinkSecret(game: string): string | undefined {
  useFragment(
    (fragment) => {
      // A chat program may include the full stop after a link in the link.
      const given = /^seat=(\w+)/.exec(fragment)?.[1];
      if (!given) return;
      const others = secrets.peek().filter(([id]) => id !== game);
      secrets.value = [...others.slice(1 - MAX_SECRETS), [game, given]];
      history.replaceState(history.state, "", location.pathname + location.search);
    },
    [game],
  );
  return secretOf(game);
}
