import { api, unwrap } from "../../api/client";
import { catalogue } from "../../i18n/catalogue";
import { formatTime } from "../../i18n/formats";
import { Pending } from "../../ui/Notice";
import { usePages } from "../paging";
import type { LiveTournament } from "../types";
import { commandDetails, commandName } from "./trail";

const t = catalogue({
  none: ["The organiser has given no command.", "O organizador ainda não tomou decisões."],
  pending: ["On its way", "A caminho"],
  refused: ["Refused by the table", "Recusada pela mesa"],
});

export function AuditTrail({ tournament, changed }: LiveTournament) {
  const { id } = tournament;
  const { data, error, pager } = usePages(
    (query) => unwrap(api.GET("/v1/tournaments/{id}/commands", { params: { path: { id }, query } })),
    [id],
    { size: 50, revision: changed.anything },
  );
  return (
    <div class="stack">
      {!data && <Pending error={error} />}
      {data?.commands.length === 0 && <p class="faint">{t("none")}</p>}
      <ul class="tournament-lines">
        {data?.commands.map((entry) => (
          <li key={entry.number}>
            <div class="tournament-grow">
              <b>{commandName(entry)}</b> {entry.pending && <span class="badge">{t("pending")}</span>}
              {entry.refusal && <span class="badge tournament-paused">{t("refused")}</span>}
              <p>{commandDetails(entry, tournament)}</p>
              {entry.command.reason && <q class="faint">{entry.command.reason}</q>}
            </div>
            <time class="faint small tournament-time">{formatTime(entry.time)}</time>
          </li>
        ))}
      </ul>
      {pager}
    </div>
  );
}
