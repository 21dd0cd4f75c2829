import { useState } from "preact/hooks";
import { api, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { formatTime } from "../i18n/formats";
import { translate } from "../i18n/phrases";
import { Button } from "../ui/Button";
import { Pending } from "../ui/Notice";
import { useLiveLoad } from "./paging";
import type { LiveTournament } from "./types";

const t = catalogue({
  newer: ["Newer", "Mais recentes"],
  older: ["Older", "Mais antigas"],
  routine: ["Nothing of note here.", "Nada a assinalar aqui."],
});

const VERSIONS_PER_PAGE = 60;

/** The tournament's bulletins, newest first. An older page does not shift as new ones arrive. */
export function News({ tournament: { id, version } }: LiveTournament) {
  const [pinned, pin] = useState<number>();
  const last = pinned ?? version;
  const after = Math.max(0, last - VERSIONS_PER_PAGE);
  const { data, error } = useLiveLoad(
    () =>
      unwrap(
        api.GET("/v1/tournaments/{id}/events", {
          params: { path: { id }, query: { after, limit: last - after } },
        }),
      ),
    [id, pinned],
    last,
  );
  const lines =
    typeof data === "object" ? data.events.filter((bulletin) => bulletin.text).reverse() : undefined;
  const newer = last + VERSIONS_PER_PAGE;
  return (
    <div class="stack">
      {!lines && <Pending error={error} />}
      {lines?.length === 0 && <p class="faint">{t("routine")}</p>}
      <ul class="tournament-lines">
        {lines?.map((bulletin) => (
          <li key={bulletin.version}>
            <span class="tournament-grow">{translate(bulletin.phrase, bulletin.text)}</span>
            <time class="faint small tournament-time">{formatTime(bulletin.time)}</time>
          </li>
        ))}
      </ul>
      {version > VERSIONS_PER_PAGE && (
        <div class="row tournament-pager">
          <Button disabled={!pinned} onClick={() => pin(newer < version ? newer : undefined)}>
            {t("newer")}
          </Button>
          <Button disabled={!after} onClick={() => pin(after)}>
            {t("older")}
          </Button>
        </div>
      )}
    </div>
  );
}
