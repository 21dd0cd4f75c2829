// The words for a game's result. The game's page and a tournament's tables share them.
import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { formatList } from "../i18n/formats";

export type Result = Schema<"result.v1.Result">;

const t = catalogue({
  wins: ["Game over: {names} wins.", "Fim do jogo: vence {names}."],
  tie: ["Game over: {names} share the win.", "Fim do jogo: {names} partilham a vitória."],
  nobody: ["Game over: nobody wins.", "Fim do jogo: ninguém vence."],
  corrected: ["The organiser has corrected this result.", "O organizador corrigiu este resultado."],
  unrated: ["It does not count for ratings.", "Não conta para a classificação."],
  tooShort: [
    "It does not count for ratings: that takes two people with five moves each.",
    "Não conta para a classificação: são precisas duas pessoas com cinco jogadas cada.",
  ],
  resigned: ["resigned", "desistiu"],
  outOfTime: ["ran out of time", "ficou sem tempo"],
  timed_out: ["a bot played on", "um bot continuou"],
  forfeited: ["forfeited", "perdeu por falta"],
  absent: ["did not come", "não compareceu"],
});

const ending = catalogue<Exclude<Result["ending"], "unspecified" | "played_out">>({
  agreed: ["The players agreed to stop.", "Os jogadores concordaram em parar."],
  adjudicated: [
    "The game was ended early, and scored as it stood.",
    "O jogo terminou mais cedo, e foi pontuado como estava.",
  ],
  conceded: ["The game ended when one player was left.", "O jogo terminou quando restava um só jogador."],
  walkover: [
    "A walkover: opponents did not come, or left at the start.",
    "Vitória sem jogo: os adversários faltaram, ou saíram no início.",
  ],
  abandoned: [
    "Every seat was forfeited, so nobody scores.",
    "Todos os lugares perderam por falta, pelo que ninguém pontua.",
  ],
});

/** In an abandoned game every seat is last, so places are not shown. */
export const hasPlaces = (result: Result) => result.ending !== "abandoned";

export function winnersOf(result: Result): number[] {
  return result.seats.filter(({ place, forfeited }) => place === 1 && !forfeited).map(({ seat }) => seat);
}

export function headline(result: Result, names: readonly string[]): string {
  const winners = winnersOf(result).map((seat) => names[seat] ?? "");
  return t(winners.length > 1 ? "tie" : winners.length ? "wins" : "nobody", { names: formatList(winners) });
}

/** Notes on how the game ended and whether it was rated. `rated` is whether it was set up as rated. */
export function remarks(result: Result, rated: boolean): string {
  const { ending: how, corrected } = result;
  // A walkover and a concession explain a winner, whom a correction may have replaced.
  const outdated = corrected && (how === "walkover" || how === "conceded");
  return [
    corrected && t("corrected"),
    how !== "unspecified" && how !== "played_out" && !outdated && ending(how),
    rated && !result.rated && t(corrected || how === "abandoned" ? "unrated" : "tooShort"),
  ]
    .filter(Boolean)
    .join(" ");
}

/** How a seat's player left the game. Empty if they played to the end. */
export function outcomeNote(result: Result, seat: number): string {
  const kind = result.seats[seat]?.kind;
  if (!kind || kind === "played" || kind === "unspecified") return "";
  return t(kind === "forfeited" && !result.corrected ? "outOfTime" : kind);
}
