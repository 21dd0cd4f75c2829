// The audit trail's entries in words.
import type { Schema } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { formatList } from "../../i18n/formats";
import { shortTitleName } from "../../titles";
import { dotted, roundName } from "../labels";
import { scoreIn } from "../TableCard";
import { formatDuration, formatNumber, term } from "../terms";
import type { CommandKind, Tournament } from "../types";
import { ACTIONS, type Action, actionName } from "./actions";
import { fullTableName } from "./names";

/** The commands that no `Action` sends. */
const OTHERS = {
  amend: ["Edit the regulations", "Editar o regulamento"],
  swap: ["Swap two players", "Trocar dois jogadores"],
  reseat: ["Move to another table", "Mudar de mesa"],
} as const satisfies Record<Exclude<CommandKind, (typeof ACTIONS)[Action]>, unknown>;

const t = catalogue({
  ...OTHERS,
  give_back: ["Give points back", "Devolver pontos"],
  forfeit: ["Forfeit: {names}", "Falta: {names}"],
  gives_way: ["{old} gives way to {new}", "{old} dá o lugar a {new}"],
  points: ["Points: {points}", "Pontos: {points}"],
  to_table: ["to table {number}", "para a mesa {number}"],
  divisions: ["Divisions: {count}", "Divisões: {count}"],
});

type AuditEntry = Schema<"tournaments.v1.AuditEntry">;

export function commandName({ command, table }: AuditEntry): string {
  if (command.penalise && command.penalise.points < 0) return t("give_back");
  const other = (Object.keys(OTHERS) as (keyof typeof OTHERS)[]).find((kind) => command[kind]);
  if (other) return t(other);
  // Where a command is two actions, the whole tournament's is listed first.
  const fitting = (Object.keys(ACTIONS) as Action[]).filter((action) => command[ACTIONS[action]]);
  const action = fitting.at(table ? -1 : 0);
  return action ? actionName(action) : "";
}

export function commandDetails(entry: AuditEntry, tournament: Tournament): string {
  const { command, table } = entry;
  const { add_time, move_for, penalise, reseat, set_title, set_division, divide_by_rating } = command;
  const seat = add_time?.seat ?? move_for?.seat;
  return dotted(
    table ? fullTableName(tournament, table) : placeInDraft(entry, tournament),
    seat !== undefined && table?.names[seat],
    add_time && formatDuration(add_time.seconds),
    entrants(entry),
    penalise &&
      t("points", { points: (penalise.points > 0 ? "−" : "+") + formatNumber(Math.abs(penalise.points)) }),
    reseat && t("to_table", { number: reseat.to_table }),
    set_title?.choice && shortTitleName(set_title.choice.title),
    set_division && (set_division.division || term("no_division")),
    divide_by_rating?.divisions && t("divisions", { count: divide_by_rating.divisions }),
    ...correction(entry),
  );
}

function placeInDraft({ command: { swap, reseat, set_title } }: AuditEntry, tournament: Tournament) {
  const round = set_title?.round || reseat?.seat?.round || swap?.one?.round || swap?.other?.round;
  const number = set_title?.table;
  if (!round) return number && term("table", { number });
  return number ? fullTableName(tournament, { round, number }) : roundName(tournament, round);
}

function entrants({ command, entrant, substitute }: AuditEntry) {
  if (!entrant || !substitute) return entrant?.name;
  if (command.swap) return formatList([entrant.name, substitute.name]);
  return t("gives_way", { old: entrant.name, new: substitute.name });
}

function correction({ command: { correct_result }, table }: AuditEntry) {
  if (!correct_result || !table) return [];
  const forfeits = correct_result.forfeited.map((seat) => table.names[seat] ?? "");
  return [
    ...correct_result.result
      .toSorted((one, other) => one.place - other.place)
      .map(({ place, seat, score }) => `${place}. ${table.names[seat]} (${scoreIn(table.title, score)})`),
    forfeits.length > 0 && t("forfeit", { names: formatList(forfeits) }),
  ];
}
