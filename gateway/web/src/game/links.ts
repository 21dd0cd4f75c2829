// The secret of a link seat. It travels in the link's fragment, which a browser sends in no request or referrer.

import { stored } from "../stored";
import { useFragment } from "../ui/hooks";

const MOST_KEPT = 20;

/** Games and their secrets, latest last. They outlive a reload and a sign-in. */
const secrets = stored<[string, string][]>("seat-links", []);

export function linkTo(game: string, secret?: string): string {
  return `${location.origin}/games/${game}${secret ? `#seat=${secret}` : ""}`;
}

export function secretOf(game: string): string | undefined {
  return secrets.value.find(([id]) => id === game)?.[1];
}

/** Moves the secret out of the address, which its reader may pass on to somebody who is only to watch. */
export function useLinkSecret(game: string): string | undefined {
  useFragment(
    (fragment) => {
      // A chat program may take the full stop after a link for a part of it.
      const given = /^seat=(\w+)/.exec(fragment)?.[1];
      if (!given) return;
      const others = secrets.peek().filter(([id]) => id !== game);
      secrets.value = [...others.slice(1 - MOST_KEPT), [game, given]];
      history.replaceState(history.state, "", location.pathname + location.search);
    },
    [game],
  );
  return secretOf(game);
}
