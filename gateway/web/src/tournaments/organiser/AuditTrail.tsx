import { api, unwrap } from "../../api/client";
import type { Schema } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { formatList, formatTime } from "../../i18n/formats";
import { Pending } from "../../ui/Notice";
import { usePages } from "../paging";
import { scoreIn } from "../TableCard";
import { formatDuration, term } from "../terms";
import type { LiveTournament } from "../types";
import { ACTIONS, type Action, actionName } from "./actions";

const t = catalogue({
  none: ["The organiser has given no command.", "O organizador ainda não tomou decisões."],
  pending: ["On its way", "A caminho"],
  refused: ["Refused by the table", "Recusada pela mesa"],
  forfeit: ["Forfeit: {names}", "Falta: {names}"],
  gives_way: ["{old} gives way to {new}", "{old} dá o lugar a {new}"],
});

type AuditEntry = Schema<"tournaments.v1.AuditEntry">;

function actionOf({ command, table }: AuditEntry): Action | undefined {
  // Where a command is two actions, the whole tournament's is listed first.
  const fitting = (Object.keys(ACTIONS) as Action[]).filter((action) => command[ACTIONS[action]]);
  return fitting.at(table ? -1 : 0);
}

function details({ command, table, entrant, substitute }: AuditEntry, title: string): string {
  const seat = command.add_time?.seat ?? command.move_for?.seat;
  const result = [...(command.correct_result?.result ?? [])].sort((one, other) => one.place - other.place);
  const forfeits = command.correct_result?.forfeited.map((each) => table?.names[each] ?? "") ?? [];
  return [
    table && term("round_table", { round: table.round, number: table.number }),
    seat !== undefined && table?.names[seat],
    command.add_time && formatDuration(command.add_time.seconds),
    entrant && (substitute ? t("gives_way", { old: entrant.name, new: substitute.name }) : entrant.name),
    ...result.map((each) => `${each.place}. ${table?.names[each.seat]} (${scoreIn(title, each.score)})`),
    forfeits.length > 0 && t("forfeit", { names: formatList(forfeits) }),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function AuditTrail({ tournament: { id, regulations }, changed }: LiveTournament) {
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
        {data?.commands.map((entry) => {
          const action = actionOf(entry);
          return (
            <li key={entry.number}>
              <div class="tournament-grow">
                <b>{action && actionName(action)}</b>{" "}
                {entry.pending && <span class="badge">{t("pending")}</span>}
                {entry.refusal && <span class="badge tournament-paused">{t("refused")}</span>}
                <p>{details(entry, regulations.title)}</p>
                {entry.command.reason && <q class="faint">{entry.command.reason}</q>}
              </div>
              <time class="faint small tournament-time">{formatTime(entry.time)}</time>
            </li>
          );
        })}
      </ul>
      {pager}
    </div>
  );
}
