import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { api, unwrap } from "../api/client";
import type { Game, Update } from "../api/types";
import { momentAt, momentsOf, withoutUndone } from "./moments";

export type History = ReturnType<typeof useHistory>;

/** Which moment of a game is shown, and the table as it stood then. */
export function useHistory(id: string, log: Update[] | undefined, latestVersion: number) {
  const updates = useMemo(() => withoutUndone(log ?? []), [log]);
  const moments = useMemo(() => momentsOf(updates), [updates]);
  const [chosen, setChosen] = useState<number>();
  const [loaded, setLoaded] = useState<{ version?: number; game?: Game; error?: unknown }>({});
  const loading = useRef(false);

  const latest = moments.length - 1;
  const index = chosen === undefined ? latest : momentAt(moments, chosen);
  const wanted = index < latest ? moments[index]?.version : undefined;

  // One request at a time, so that a dragged slider skips the versions that it has passed.
  useLayoutEffect(() => {
    if (wanted === undefined) {
      if (moments.length) setChosen(undefined);
      if (loaded.version) setLoaded({});
    } else if (wanted !== loaded.version && !loading.current) {
      loading.current = true;
      unwrap(api.GET("/v1/games/{id}", { params: { path: { id }, query: { version: wanted } } }))
        .then(
          (game) => ({ game }),
          (error) => ({ game: loaded.game, error }),
        )
        .then((result) => {
          loading.current = false;
          setLoaded({ version: wanted, ...result });
        });
    }
  }, [wanted, loaded, chosen]);

  const past = wanted !== undefined;
  const game = past ? loaded.game : undefined;
  const shownVersion = game?.version ?? latestVersion;
  return {
    updates,
    /** The updates up to the version on screen. */
    shownUpdates: useMemo(
      () => updates.filter(({ version }) => version <= shownVersion),
      [updates, shownVersion],
    ),
    moments,
    index,
    past,
    /** The previously shown game stays until the chosen moment has loaded. */
    game,
    loading: past && wanted !== loaded.version,
    error: past ? loaded.error : undefined,
    /** Shows the moment that holds a version, or with none the present. */
    show: (version?: number) => setChosen(version),
  };
}
