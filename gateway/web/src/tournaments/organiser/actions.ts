// The organiser's actions. One command can be two actions: one for a table, and one for the whole tournament.
import { catalogue } from "../../i18n/catalogue";
import type { CommandKind } from "../types";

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
} as const satisfies Record<string, CommandKind>;

export type Action = keyof typeof ACTIONS;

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
});

export const actionEffect = catalogue<Action>({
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
});
