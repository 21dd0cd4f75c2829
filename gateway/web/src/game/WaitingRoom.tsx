import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { GuestName } from "../account/GuestName";
import { api, session, unwrap } from "../api/client";
import { ensurePlayer } from "../api/guest";
import { catalogue } from "../i18n/catalogue";
import { titleName } from "../titles";
import { Button } from "../ui/Button";
import { Seat } from "../ui/Seat";
import { GameSettings } from "./GameSettings";
import { Invitation } from "./Invitation";
import { CancelDuplicateRematch } from "./rematch";
import { linkTo, secretOf } from "./seatLinks";
import type { GameContext } from "./useGame";

const t = catalogue({
  starts: [
    "The game starts as soon as everyone is seated.",
    "O jogo começa assim que todos estiverem sentados.",
  ],
  seats: ["Seats", "Lugares"],
  ready: ["Ready", "Pronto"],
  you: ["You", "Você"],
  invited: ["Invited", "Convidado"],
  join: ["Take a seat", "Ocupar um lugar"],
  accept: ["Accept the invitation", "Aceitar o convite"],
  decline: ["Decline", "Recusar"],
  leave: ["Leave", "Sair"],
  cancel: ["Cancel the game", "Cancelar o jogo"],
  link: ["Invitation link", "Ligação de convite"],
  anyone: ["Whoever opens it can take an open seat.", "Quem a abrir pode ocupar um lugar livre."],
  secret: [
    "Only those who have this link can take a seat that is kept for a friend.",
    "Só quem tiver esta ligação pode ocupar um lugar reservado a um amigo.",
  ],
  kept: [
    "To take a seat here, ask the game’s creator for the invitation link.",
    "Para ocupar um lugar, peça a ligação de convite a quem criou o jogo.",
  ],
  invitedOnly: ["The invited players accept there.", "É aí que os convidados aceitam."],
});

export function WaitingRoom({ context }: { context: GameContext }) {
  const { game, names, mySeats, busy, act } = context;
  const { route, query } = useLocation();
  const [name, setName] = useState("");
  const params = { path: { id: game.id } };
  const isOpen = game.seats.some((seat) => seat.open);
  const isReserved = game.seats.some((seat) => seat.link);
  const secret = isReserved ? game.link_secret || secretOf(game.id) : undefined;
  const hasRoom = isOpen || Boolean(secret);
  const invited = mySeats.some((seat) => !game.seats[seat]?.accepted);
  const created = game.creator === session.value?.id;

  function join(event: Event) {
    event.preventDefault();
    act(async () => {
      await ensurePlayer(name);
      await unwrap(api.POST("/v1/games/{id}/join", { params, body: { link_secret: secret } }));
    });
  }
  const accept = () => act(() => unwrap(api.POST("/v1/games/{id}/accept", { params })));
  const cancel = () => act(() => unwrap(api.POST("/v1/games/{id}/cancel", { params })));
  const leave = async () =>
    (await act(() => unwrap(api.POST("/v1/games/{id}/leave", { params })))) && route("/games");

  return (
    <div class="game-room">
      {created && query.rematch && <CancelDuplicateRematch context={context} played={query.rematch} />}
      <div class="panel stack">
        <h1>{titleName(game.title)}</h1>
        <GameSettings game={game} />
        <p class="faint">{t("starts")}</p>
        <ol class="game-waiting-seats" aria-label={t("seats")}>
          {game.seats.map(({ open, link, accepted }, seat) => (
            <li key={seat} class={open || link ? "open" : ""}>
              <Seat seat={seat} name={names[seat]} />
              {mySeats.includes(seat) && <span class="badge">{t("you")}</span>}
              {!open && !link && (
                <small class={accepted ? "ready" : "faint"}>{t(accepted ? "ready" : "invited")}</small>
              )}
            </li>
          ))}
        </ol>
        {hasRoom && !mySeats.length && (
          <form class="stack" onSubmit={join}>
            <GuestName required value={name} onValue={setName} />
            <Button type="submit" tone="primary" disabled={busy}>
              {t("join")}
            </Button>
          </form>
        )}
        {isReserved && !hasRoom && !mySeats.length && <p>{t("kept")}</p>}
        {invited && (
          <Button tone="primary" disabled={busy} onClick={accept}>
            {t("accept")}
          </Button>
        )}
        {(created || (mySeats.length > 0 && !invited && (hasRoom || !isReserved))) && (
          <Invitation
            link={linkTo(game.id, secret)}
            label={t("link")}
            hint={t(secret ? "secret" : isOpen ? "anyone" : "invitedOnly")}
          />
        )}
        {created ? (
          <Button tone="danger" disabled={busy} onClick={cancel}>
            {t("cancel")}
          </Button>
        ) : (
          mySeats.length > 0 && (
            <Button disabled={busy} onClick={leave}>
              {t(invited ? "decline" : "leave")}
            </Button>
          )
        )}
      </div>
    </div>
  );
}
