import { useEffect, useMemo } from "preact/hooks";
import { Refusal, session } from "../api/client";
import { catalogue, language } from "../i18n/catalogue";
import { shortTitleName } from "../titles";
import { PendingPage } from "../ui/Notice";
import { titleAlert, useTitle } from "../ui/title";
import { Frame } from "./Frame";
import { NoGame } from "./NoGame";
import { StartedGame } from "./StartedGame";
import { useLinkSecret } from "./seatLinks";
import { namesOf, seatsOf } from "./seats";
import { Toasts } from "./Toasts";
import { useGame } from "./useGame";
import { WaitingRoom } from "./WaitingRoom";
import "./GamePage.css";

const t = catalogue({ turn: ["Your turn", "É a sua vez"] });

export default function GamePage({ id }: { id: string }) {
  return <GameScreen key={id} id={id} />;
}

function GameScreen({ id }: { id: string }) {
  const secret = useLinkSecret(id);
  const { now, log, error, connected, busy, refusal, act } = useGame(id, secret);
  const game = now?.game;
  const player = session.value?.id;
  const seating = JSON.stringify(game?.seats);
  const names = useMemo(() => (game ? namesOf(game) : []), [seating, language.value]);
  const mySeats = useMemo(() => (game ? seatsOf(game, player) : []), [seating, player]);

  useTitle(game && shortTitleName(game.title));
  const awaited = [...(game?.to_act ?? []), ...(game?.undo?.awaited ?? [])];
  const alert = awaited.some((seat) => mySeats.includes(seat)) ? t("turn") : "";
  useEffect(() => {
    titleAlert.value = alert;
    return () => {
      titleAlert.value = "";
    };
  }, [alert]);

  if (!now || !game) {
    if (error instanceof Refusal && [400, 404].includes(error.status))
      return <NoGame reason={secret ? "spent" : "unknown"} />;
    return <PendingPage error={error} />;
  }
  const context = { game, names, mySeats, busy, act };
  return (
    <>
      <Toasts {...{ connected, refusal, names }} />
      {game.status === "waiting" || game.status === "cancelled" ? (
        <Frame game={game} busy={busy}>
          {game.status === "waiting" ? <WaitingRoom context={context} /> : <NoGame reason="cancelled" />}
        </Frame>
      ) : (
        <StartedGame {...{ context, now, log }} />
      )}
    </>
  );
}
