// The organiser's actions. One command can be two actions: one for a table, and one for the whole tournament.
import { catalogue } from "../../i18n/catalogue";
import type { CommandKind, Tournament } from "../types";

export const ACTIONS = {
  start: "start",
  pause_all: "pause",
  resume_all: "resume",
  put_off: "add_time",
  end_all: "end_and_score",
  pause: "pause",
  resume: "resume",
  add_time: "add_time",
  move_for: "move_for",
  rewind: "rewind",
  end_and_score: "end_and_score",
  correct_result: "correct_result",
  substitute: "substitute",
  remove: "remove",
  delete: "delete",
  set_division: "set_division",
  divide_by_rating: "divide_by_rating",
  penalise: "penalise",
  call_reserve: "call_reserve",
  end_disputes: "end_disputes",
  set_title: "set_title",
  redraw: "redraw",
  start_round: "start_round",
} as const satisfies Record<string, CommandKind>;

export type Action = keyof typeof ACTIONS;

export const isAction = (name = ""): name is Action => name in ACTIONS;

export const actionName = catalogue<Action>({
  start: ["Start the tournament", "Iniciar o torneio"],
  pause_all: ["Pause the tournament", "Suspender o torneio"],
  resume_all: ["Resume the tournament", "Retomar o torneio"],
  put_off: ["Put off the deadline", "Adiar o prazo"],
  end_all: ["End the tournament", "Terminar o torneio"],
  pause: ["Pause the table", "Suspender a mesa"],
  resume: ["Resume the table", "Retomar a mesa"],
  add_time: ["Add time", "Acrescentar tempo"],
  move_for: ["Move for a player", "Jogar por um jogador"],
  rewind: ["Rewind", "Recuar"],
  end_and_score: ["End and score", "Terminar e pontuar"],
  correct_result: ["Correct the result", "Corrigir o resultado"],
  substitute: ["Substitute", "Substituir"],
  remove: ["Remove", "Retirar"],
  delete: ["Delete", "Apagar"],
  set_division: ["Set the division", "Definir a divisão"],
  divide_by_rating: ["Divide by rating", "Dividir pelo ranking"],
  penalise: ["Give a penalty", "Aplicar uma penalização"],
  call_reserve: ["Call a reserve", "Chamar um suplente"],
  end_disputes: ["Go on now", "Continuar já"],
  set_title: ["Choose the title", "Escolher o jogo"],
  redraw: ["Draw again", "Emparelhar de novo"],
  start_round: ["Start the round", "Iniciar a ronda"],
});

const effect = catalogue<Action | "start_draft" | "longer_disputes" | "remove_for_reserve">({
  start: [
    "Pairs the first round and opens its tables. Those who have not checked in are not seated.",
    "Emparelha a primeira ronda e abre as mesas. Quem não confirmou a presença fica sem mesa.",
  ],
  pause_all: [
    "Stops every table, the deadline and the pairing.",
    "Para todas as mesas, o prazo e o emparelhamento.",
  ],
  resume_all: [
    "Every table goes on, and so does the deadline.",
    "Todas as mesas continuam, e o prazo também.",
  ],
  put_off: [
    "Gives the open tables longer before they are scored.",
    "Dá mais tempo às mesas antes de serem pontuadas.",
  ],
  end_all: [
    "Scores every open table as it stands, and pairs no more rounds. It cannot be undone.",
    "Pontua as mesas por acabar como estão, e não há mais rondas. Não se pode desfazer.",
  ],
  pause: ["Stops its play and its clocks.", "Para o jogo e os relógios."],
  resume: ["Its play and its clocks go on.", "O jogo e os relógios continuam."],
  add_time: ["Adds to one clock, or to all.", "Acrescenta a um relógio, ou a todos."],
  move_for: ["Makes one move for whoever is to act.", "Faz uma jogada por quem tem a vez."],
  rewind: [
    "Takes moves back. What was rolled or drawn since then is drawn afresh.",
    "Anula jogadas. O que foi lançado ou sorteado desde então é sorteado de novo.",
  ],
  end_and_score: [
    "Scores the game as it stands. It cannot be undone.",
    "Pontua a partida como está. Não se pode desfazer.",
  ],
  correct_result: [
    "Replaces the result on the game’s page, in the standings and in the ratings. Rounds already paired stay.",
    "Substitui o resultado na página da partida, na classificação e no ranking. As rondas emparelhadas mantêm-se.",
  ],
  substitute: [
    "Somebody else takes over the points and the open seats.",
    "Outra pessoa fica com os pontos e os lugares em jogo.",
  ],
  remove: [
    "They cannot enter again. A bot takes any open seat, which places last.",
    "Não poderá voltar a inscrever-se. Um bot fica com os lugares em jogo, e termina em último.",
  ],
  remove_for_reserve: [
    "They cannot enter again. The next qualifier takes any open seat, or a bot if there is nobody.",
    "Não poderá voltar a inscrever-se. O apurado seguinte fica com o lugar em jogo, ou um bot se não houver ninguém.",
  ],
  longer_disputes: ["Makes the pause for disputes longer.", "Prolonga a pausa para reclamações."],
  start_draft: [
    "Draws pairings for you to review. No table opens yet. Those who have not checked in are not seated.",
    "Faz um emparelhamento para rever. Ainda não abre nenhuma mesa. Quem não confirmou a presença fica sem mesa.",
  ],
  delete: [
    "For an entry made by mistake, who has never been seated. It is as if they had not entered.",
    "Para uma inscrição feita por engano, que nunca teve mesa. É como se não se tivesse inscrito.",
  ],
  set_division: ["They will play in a group of that division.", "Jogará num grupo dessa divisão."],
  divide_by_rating: [
    "Puts every entrant in a division, the best rated in the highest. It replaces the divisions that they have.",
    "Põe cada inscrito numa divisão, com os melhores do ranking na mais alta. Substitui as divisões atuais.",
  ],
  penalise: [
    "Takes points off in the standings, or gives back points that were taken off.",
    "Retira pontos na classificação, ou devolve pontos retirados.",
  ],
  call_reserve: [
    "The player withdraws, and another entrant takes the seat as it stands. It cannot be undone.",
    "O jogador desiste, e outro inscrito fica com o lugar tal como está. Não se pode desfazer.",
  ],
  end_disputes: [
    "Ends the pause for disputes. What comes next follows the standings as they are now.",
    "Termina a pausa para reclamações. O que se segue depende da classificação tal como está.",
  ],
  set_title: [
    "Replaces what the regulations would have played here.",
    "Substitui o jogo previsto no regulamento.",
  ],
  redraw: [
    "Pairs afresh from the standings as they are now. Your changes to the draft are lost.",
    "Emparelha de novo pela classificação atual. As suas alterações perdem-se.",
  ],
  start_round: [
    "Opens the tables as you see them. Their seats and titles are then fixed.",
    "Abre as mesas tal como as vê. Os lugares e os jogos ficam então fixos.",
  ],
});

export function actionEffect(action: Action, tournament: Tournament): string {
  const { review_pairings, call_reserves } = tournament.regulations;
  if (action === "start" && review_pairings) return effect("start_draft");
  if (action === "put_off" && tournament.disputes_until) return effect("longer_disputes");
  if (action === "remove" && call_reserves && pastHeats(tournament)) return effect("remove_for_reserve");
  return effect(action);
}

/** Whether the last round paired is a semifinal or the final. */
export function pastHeats({ rounds_paired, regulations }: Tournament): boolean {
  return rounds_paired > regulations.rounds;
}
