import { useState } from "preact/hooks";
import { GuestName } from "../account/GuestName";
import { api, unwrap } from "../api/client";
import { ensurePlayer } from "../api/guest";
import { catalogue } from "../i18n/catalogue";
import { formatTime } from "../i18n/formats";
import { shortTitleName } from "../titles";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { useAction } from "../ui/hooks";
import { Failure } from "../ui/Notice";
import { dotted } from "./labels";
import { pastHeats } from "./organiser/actions";
import { term } from "./terms";
import type { LiveTournament, Tournament } from "./types";

const t = catalogue({
  part: ["Your part", "A sua participação"],
  open: ["Entry is open.", "As inscrições estão abertas."],
  invited: [
    "The organiser enters the players of this tournament.",
    "Neste torneio, é o organizador que inscreve.",
  ],
  out: ["You have withdrawn, or were removed.", "Desistiu, ou o organizador retirou a sua inscrição."],
  absent: ["Check in, or you will not be seated.", "Confirme a presença, ou ficará sem mesa."],
  early: [
    "You are in. Your table will show here at the start.",
    "Está inscrito. A sua mesa aparece aqui no início.",
  ],
  playing: [
    "It is time to play. You count as present once you open your table.",
    "É hora de jogar. Conta como presente assim que abrir a sua mesa.",
  ],
  playing_several: [
    "You play at several tables at once. You count as present at each once you open it.",
    "Joga em várias mesas em simultâneo. Conta como presente em cada uma assim que a abrir.",
  ],
  paused: ["The organiser has paused play.", "O organizador suspendeu o jogo."],
  between: [
    "You have no game now. The other tables are playing.",
    "De momento não tem partida. As outras mesas estão a jogar.",
  ],
  draft: [
    "The organiser is checking the pairings. Any table of yours will show here.",
    "O organizador está a rever o emparelhamento. Se tiver mesa, aparece aqui.",
  ],
  disputes: [
    "All results are in. If one is wrong, tell the organiser before {time}.",
    "Os resultados estão todos. Se algum estiver errado, avise o organizador antes de {time}.",
  ],
  reserve: [
    "The next qualifier takes your seat at any open table.",
    "O apurado seguinte fica com o seu lugar na mesa em jogo.",
  ],
  enter: ["Enter", "Inscrever-me"],
  again: ["Enter again", "Inscrever-me de novo"],
  check_in: ["Check in", "Confirmar presença"],
  go: ["Go to your table", "Ir para a sua mesa"],
  withdraw: ["Withdraw", "Desistir"],
  sure: ["Withdraw from the tournament?", "Desistir do torneio?"],
  forfeit: [
    "A bot takes your seat at any open table, and it places last with no points.",
    "Um bot fica com o seu lugar nas mesas em jogo, e termina em último, sem pontos.",
  ],
  return: ["You can enter again while entry is open.", "Pode voltar enquanto houver inscrições."],
});

function situation(
  { own_entrant: own, own_tables, entry_open, regulations, stage, draft, disputes_until }: Tournament,
  organising: boolean,
) {
  if (!own && (!entry_open || (organising && regulations.same_set_up))) return undefined;
  if (!own) return regulations.by_invitation && !organising ? "invited" : "open";
  if (own.withdrawn) return "out";
  if (!own.checked_in) return "absent";
  if (stage === "paused") return "paused";
  if (own_tables.length) return own_tables.length > 1 ? "playing_several" : "playing";
  if (draft) return "draft";
  if (disputes_until) return "disputes";
  return stage === "registration" ? "early" : "between";
}

/** The reader's own status in the tournament, with the buttons to enter, check in, play or withdraw. */
export function OwnEntry({ tournament, organising }: LiveTournament) {
  const [name, setName] = useState("");
  const [leaving, setLeaving] = useState(false);
  const { run, busy, error } = useAction();
  const at = { params: { path: { id: tournament.id } } };
  const now = situation(tournament, organising);
  if (!now) return null;
  const { own_entrant: own, own_tables } = tournament;
  const tables = own?.withdrawn ? [] : own_tables.filter((table) => table.created);
  const reserved = tournament.regulations.call_reserves && pastHeats(tournament);

  function enter(event: Event) {
    event.preventDefault();
    run(async () => {
      await ensurePlayer(name);
      await unwrap(api.POST("/v1/tournaments/{id}/enter", at));
    });
  }
  const checkIn = () => run(() => unwrap(api.POST("/v1/tournaments/{id}/check-in", { ...at, body: {} })));
  const withdraw = () =>
    run(() => unwrap(api.POST("/v1/tournaments/{id}/withdraw", at))).then(() => setLeaving(false));

  return (
    <section class="panel stack tournament-own" aria-label={t("part")}>
      <div class="row spread">
        <p role="status">
          {t(now, { time: tournament.disputes_until && formatTime(tournament.disputes_until) })}
        </p>
        <div class="row">
          {(now === "open" || (now === "out" && tournament.entry_open)) && (
            <form class="row tournament-fields" onSubmit={enter}>
              <GuestName required value={name} onValue={setName} />
              <Button type="submit" tone={organising ? undefined : "primary"} disabled={busy}>
                {t(own ? "again" : "enter")}
              </Button>
            </form>
          )}
          {now === "absent" && (
            <Button tone="primary" disabled={busy} onClick={checkIn}>
              {t("check_in")}
            </Button>
          )}
          {tables.map(({ game, round, number, title }) => (
            <a key={game} class="button primary" href={`/games/${game}`}>
              {tables.length > 1
                ? dotted(term("round_table", { round, number }), shortTitleName(title))
                : t("go")}
            </a>
          ))}
          {own && !own.withdrawn && <Button onClick={() => setLeaving(true)}>{t("withdraw")}</Button>}
        </div>
      </div>
      <Failure error={error} />
      {leaving && (
        <Dialog title={t("sure")} onClose={() => setLeaving(false)}>
          <p>{t(tournament.stage === "registration" ? "return" : reserved ? "reserve" : "forfeit")}</p>
          <Button tone="danger" disabled={busy} onClick={withdraw}>
            {t("withdraw")}
          </Button>
        </Dialog>
      )}
    </section>
  );
}
