import { useEffect, useMemo } from "preact/hooks";
import { Refusal, session } from "../api/client";
import { TITLES } from "../titles";
import { Pending } from "../ui/Notice";
import { tabSignal, useTitle } from "../ui/title";
import { catalogue, language } from "../words/catalogue";
import { Frame } from "./Frame";
import { useLinkSecret } from "./links";
import { NoGame } from "./NoGame";
import { Playing } from "./Playing";
import { namesOf, seatsOf } from "./seats";
import { Toasts } from "./Toasts";
import { useGame } from "./useGame";
import { WaitingRoom } from "./WaitingRoom";
import "./GamePage.css";

const t = catalogue({ turn: ["Your turn", "É a sua vez"] });

export default function GamePage({ id }: { id: string }) {
  return <OneGame key={id} id={id} />;
}

function OneGame({ id }: { id: string }) {
  const secret = useLinkSecret(id);
  const { now, log, error, connected, busy, refusal, act } = useGame(id, secret);
  const game = now?.game;
  const player = session.value?.id;
  const seating = JSON.stringify(game?.seats);
  const names = useMemo(() => (game ? namesOf(game) : []), [seating, language.value]);
  const mySeats = useMemo(() => (game ? seatsOf(game, player) : []), [seating, player]);

  useTitle(game && TITLES[game.title]?.shortName);
  const awaited = [...(game?.to_act ?? []), ...(game?.undo?.awaited ?? [])];
  const signal = awaited.some((seat) => mySeats.includes(seat)) ? t("turn") : "";
  useEffect(() => {
    tabSignal.value = signal;
    return () => {
      tabSignal.value = "";
    };
  }, [signal]);

  if (!now || !game) {
    if (error instanceof Refusal && [400, 404].includes(error.status))
      return <NoGame reason={secret ? "spent" : "unknown"} />;
    return (
      <div class="page">
        <Pending error={error} />
      </div>
    );
  }
  const sitting = { game, names, mySeats, busy, act };
  return (
    <>
      <Toasts {...{ connected, refusal, names }} />
      {game.status === "waiting" || game.status === "cancelled" ? (
        <Frame game={game} busy={busy}>
          {game.status === "waiting" ? <WaitingRoom sitting={sitting} /> : <NoGame reason="cancelled" />}
        </Frame>
      ) : (
        <Playing {...{ sitting, now, log }} />
      )}
    </>
  );
}
