import { useState } from "preact/hooks";
import { api, ask } from "../api/client";
import { Button } from "../ui/Button";
import { Pending } from "../ui/Notice";
import { catalogue } from "../words/catalogue";
import { moment } from "../words/formats";
import { say } from "../words/phrases";
import { useFresh } from "./paging";
import type { Live } from "./types";

const t = catalogue({
  newer: ["Newer", "Mais recentes"],
  older: ["Older", "Mais antigas"],
  routine: ["Nothing of note here.", "Nada a assinalar aqui."],
});

const VERSIONS_A_PAGE = 60;

/** Newest first. An older page stands still while more comes in. */
export function News({ tournament: { id, version } }: Live) {
  const [held, hold] = useState<number>();
  const last = held ?? version;
  const after = Math.max(0, last - VERSIONS_A_PAGE);
  const { data, error } = useFresh(
    () =>
      ask(
        api.GET("/v1/tournaments/{id}/events", {
          params: { path: { id }, query: { after, limit: last - after } },
        }),
      ),
    [id, held],
    last,
  );
  const lines =
    typeof data === "object" ? data.events.filter((bulletin) => bulletin.text).reverse() : undefined;
  const newer = last + VERSIONS_A_PAGE;
  return (
    <div class="stack">
      {!lines && <Pending error={error} />}
      {lines?.length === 0 && <p class="faint">{t("routine")}</p>}
      <ul class="cup-lines">
        {lines?.map((bulletin) => (
          <li key={bulletin.version}>
            <span class="cup-grow">{say(bulletin.phrase, bulletin.text)}</span>
            <time class="faint small cup-time">{moment(bulletin.time)}</time>
          </li>
        ))}
      </ul>
      {version > VERSIONS_A_PAGE && (
        <div class="row cup-pager">
          <Button disabled={!held} onClick={() => hold(newer < version ? newer : undefined)}>
            {t("newer")}
          </Button>
          <Button disabled={!after} onClick={() => hold(after)}>
            {t("older")}
          </Button>
        </div>
      )}
    </div>
  );
}
