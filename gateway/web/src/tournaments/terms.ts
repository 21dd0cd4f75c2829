// The regulations in plain words, for the form that sets them and the page that shows them.

import { catalogue } from "../i18n/catalogue";
import { locale } from "../i18n/formats";
import type { Regulations, TieBreak } from "./types";

export const TIE_BREAKS: TieBreak[] = ["wins", "opponents_points", "share_of_winner", "head_to_head"];
export const SWITCHES = [
  "check_in",
  "late_entry",
  "by_invitation",
  "review_pairings",
  "same_set_up",
  "rated",
] as const;

export const term = catalogue({
  unspecified: ["", ""],
  registration: ["Registration", "Inscrições"],
  running: ["Under way", "A decorrer"],
  paused: ["Paused", "Em pausa"],
  finished: ["Finished", "Terminado"],
  swiss: ["Swiss", "Sistema suíço"],
  league: ["League", "Liga"],
  heats: ["Heats and a final", "Eliminatórias e final"],
  groups: ["Groups", "Grupos"],
  place: ["Points by place", "Pontos por posição"],
  share: ["Points by share", "Pontos por quota"],
  points_of_winner: ["Points by share of the winner", "Pontos por quota do vencedor"],
  wins: ["Wins", "Vitórias"],
  opponents_points: ["Opponents’ points", "Pontos dos adversários"],
  share_of_winner: ["Share of winner", "Quota do vencedor"],
  head_to_head: ["Head to head", "Confronto direto"],
  check_in: ["Check-in", "Confirmação de presença"],
  late_entry: ["Late entry", "Inscrição tardia"],
  by_invitation: ["By invitation", "Por convite"],
  same_set_up: ["Same set-up", "Mesma preparação"],
  rated: ["Rated", "Pontuado"],
  review_pairings: ["Review of pairings", "Revisão das mesas"],
  disputes: ["Pause for disputes", "Pausa para reclamações"],
  call_reserves: ["Reserves", "Suplentes"],
  round: ["Round {round}", "Ronda {round}"],
  semifinals: ["Semifinals", "Meias-finais"],
  final: ["Final", "Final"],
  table: ["Table {number}", "Mesa {number}"],
  round_table: ["Round {round}, table {number}", "Ronda {round}, mesa {number}"],
  standard: ["Standard bot", "Bot normal"],
  random: ["Random bot", "Bot aleatório"],
  group: ["Group {number}", "Grupo {number}"],
  division: ["Division", "Divisão"],
  no_division: ["No division", "Sem divisão"],
  promoted: ["Goes up", "Sobe"],
  relegated: ["Goes down", "Desce"],
  penalty: ["Penalty", "Penalização"],
  withdrawn: ["Withdrawn", "Desistiu"],
  you: ["You", "Você"],
});

export const meaning = catalogue({
  unspecified: ["", ""],
  swiss: [
    "Each round is paired by the standings, once the one before has ended.",
    "Cada ronda é emparelhada pela classificação, quando a anterior termina.",
  ],
  league: [
    "All rounds start at once, so everybody plays several games side by side.",
    "As rondas começam todas juntas, e cada um joga várias partidas em simultâneo.",
  ],
  heats: [
    "Rounds are drawn by lot, and then the best meet at one table.",
    "As rondas são sorteadas, e depois os melhores encontram-se numa mesa.",
  ],
  groups: [
    "Each division is cut into groups. Everybody plays all their games at once, within their group.",
    "Cada divisão é repartida em grupos. Cada um joga todas as partidas em simultâneo, dentro do seu grupo.",
  ],
  place: [
    "Each place earns fixed points. Those who tie share theirs.",
    "Cada posição vale pontos fixos. Os empatados repartem-nos.",
  ],
  share: [
    "Each player earns their percentage of the table’s total score.",
    "Cada jogador ganha a sua percentagem da pontuação total da mesa.",
  ],
  points_of_winner: [
    "The winner earns 100, and the others their score as a percentage of the winner’s.",
    "O vencedor ganha 100, e os outros a sua pontuação em percentagem da do vencedor.",
  ],
  wins: ["Tables won. A win shared by two is a half.", "Mesas ganhas. Uma vitória a dois vale meia."],
  opponents_points: ["The mean points of those one has met.", "A média de pontos de quem se defrontou."],
  share_of_winner: [
    "One’s score as a percentage of the table winner’s, on average.",
    "A pontuação própria em percentagem da do vencedor da mesa, em média.",
  ],
  head_to_head: [
    "Times placed above, less times placed below, those who are still level.",
    "Vezes à frente, menos vezes atrás, dos que continuam empatados.",
  ],
  check_in: [
    "Players are seated only once they confirm that they have come.",
    "Só joga quem confirmar a presença.",
  ],
  late_entry: [
    "Players may enter after the start, for the rounds still to be paired.",
    "Aceitam-se inscrições após o início, para as rondas por emparelhar.",
  ],
  by_invitation: ["Only the organiser enters players.", "Só o organizador inscreve jogadores."],
  same_set_up: [
    "A round’s tables get the same draws, and are closed to outsiders until the last ends. The organiser cannot play.",
    "As mesas de uma ronda têm os mesmos sorteios e ficam fechadas ao público até a última acabar. O organizador não pode jogar.",
  ],
  rated: ["The games count for the leaderboard.", "As partidas contam para o ranking."],
  review_pairings: [
    "The organiser sees the pairings first, may change them, and then starts the tables.",
    "O organizador vê primeiro os emparelhamentos, pode alterá-los, e depois abre as mesas.",
  ],
  call_reserves: [
    "If a semifinalist or finalist drops out during the game, the next qualifier takes the seat, not a bot.",
    "Se um semifinalista ou finalista desistir durante a partida, o lugar passa ao apurado seguinte, e não a um bot.",
  ],
});

/** A term with its meaning, as an option of a `Choice`. */
export function termOption<Term extends Parameters<typeof meaning>[0]>(value: Term) {
  return { value, name: term(value), hint: meaning(value) };
}

/** The term for a way of scoring, one of which has the same name as a tie-break. */
export function scoringTerm(scoring: Regulations["scoring"]) {
  return scoring === "share_of_winner" ? "points_of_winner" : scoring;
}

type Schedule = Pick<Regulations, "format" | "rounds" | "semifinals">;

/** The number of rounds, with any semifinals and the final. */
export function roundsInAll({ format, rounds, semifinals }: Schedule): number {
  return format === "heats" ? rounds + (semifinals ? 2 : 1) : rounds;
}

/** A round's name by the regulations, counting from 1. */
export function plannedRoundName(schedule: Schedule, round: number): string {
  if (round <= schedule.rounds) return term("round", { round });
  return term(round < roundsInAll(schedule) ? "semifinals" : "final");
}

export const UNITS = { second: 1, minute: 60, hour: 3600, day: 86_400 } as const;
export type Unit = keyof typeof UNITS;

export function formatNumber(value: number): string {
  return value.toLocaleString(locale(), { maximumFractionDigits: 2 });
}

/** The largest unit that divides the time exactly. */
export function unitOf(seconds: number): Unit | undefined {
  return (["day", "hour", "minute"] as const).find((unit) => seconds && seconds % UNITS[unit] === 0);
}

export function formatDuration(seconds: number): string {
  const unit = unitOf(seconds);
  const count = unit ? seconds / UNITS[unit] : seconds;
  return count.toLocaleString(locale(), { style: "unit", unit: unit ?? "second", unitDisplay: "long" });
}
