import { catalogue } from "../../i18n/catalogue";
import { formatList } from "../../i18n/formats";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { useTable } from "../table";
import { ConfirmedMove } from "./ConfirmedMove";

const t = catalogue({
  propose: ["Propose to end the game", "Propor o fim do jogo"],
  agree: ["Agree to end the game", "Aceitar o fim do jogo"],
  withdraw: ["Withdraw the vote", "Retirar o voto"],
  question: ["End the game as it stands?", "Terminar o jogo como está?"],
  warning: [
    "Once every seat has agreed the game is over, and net worth is the score.",
    "Quando todos os lugares aceitarem, o jogo termina e o património é a pontuação.",
  ],
  blocked: [
    "This game cannot be ended by a vote, because a bot here may not agree to it.",
    "Este jogo não pode terminar por votação, porque um bot desta mesa não a pode aceitar.",
  ],
  answer: ["Vote to end", "Votar pelo fim"],
  votes: [
    "For ending the game now: {names}. The votes lapse if play goes on.",
    "A favor de terminar já: {names}. Os votos caducam se o jogo prosseguir.",
  ],
});

export function EndVote() {
  const { game, view, names, mySeats, past, busy, play } = useTable();
  if (game.finished || past) return null;
  const blocked = game.seats.some(
    ({ bot, change }) => bot && (game.tournament || (game.rated && change === "timed_out")),
  );
  if (blocked) return mySeats.length > 0 ? <p class="small faint">{t("blocked")}</p> : null;
  const votes = view.votes_to_end;
  const undecided = mySeats.find((seat) => !votes.includes(seat));
  const decided = mySeats.findLast((seat) => votes.includes(seat));
  const vote = (seat: number, agree: boolean) => ({ seat, rail: { vote_to_end: { agree } } });
  const whose = (seat: number) => (mySeats.length > 1 ? ` (${names[seat]})` : "");
  return (
    <>
      {votes.length > 0 && (
        <Notice>{t("votes", { names: formatList(votes.map((seat) => names[seat] ?? "")) })}</Notice>
      )}
      <div class="row">
        {undecided !== undefined && (
          <ConfirmedMove
            label={t(votes.length > 0 ? "agree" : "propose") + whose(undecided)}
            question={t("question")}
            warning={t("warning")}
            answer={t("answer")}
            move={vote(undecided, true)}
          />
        )}
        {decided !== undefined && (
          <Button disabled={busy} onClick={() => play(vote(decided, false))}>
            {t("withdraw") + whose(decided)}
          </Button>
        )}
      </div>
    </>
  );
}
