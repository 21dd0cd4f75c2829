import { useEffect } from "preact/hooks";
import { api, idempotencyKey, session, unwrap } from "../api/client";
import { catalogue, language } from "../i18n/catalogue";
import { formatTime } from "../i18n/formats";
import { Button } from "../ui/Button";
import { useAction, useLoad } from "../ui/hooks";
import { Failure } from "../ui/Notice";
import { Seat } from "../ui/Seat";
import { useAutoScroll } from "./useAutoScroll";
import type { ChatState } from "./useChat";
import type { GameContext } from "./useGame";
import "./sideTabs.css";

const t = catalogue({
  lines: ["What was said", "O que foi dito"],
  empty: ["Nobody has said anything yet.", "Ainda ninguém disse nada."],
  message: ["Message", "Mensagem"],
  send: ["Send", "Enviar"],
  seatedOnly: ["Only the players can write here.", "Só os jogadores podem escrever aqui."],
  mute: ["Mute", "Silenciar"],
  muteName: ["Mute {name}", "Silenciar {name}"],
  unmute: ["Unmute {name}", "Voltar a ouvir {name}"],
});

const MAX_MESSAGE_LENGTH = 500;

function formatSentAt(time: string): string {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return today ? date.toLocaleTimeString(language.value, { timeStyle: "short" }) : formatTime(time);
}

export function Chat({ context: { game, mySeats }, chat }: { context: GameContext; chat: ChatState }) {
  const { lines, draft } = chat;
  const me = session.value?.id;
  const action = useAction();
  const mutes = useLoad(
    async () => (me ? (await unwrap(api.GET("/v1/players/me/mutes"))).players : []),
    [me],
  );
  const { ref, onScroll, following } = useAutoScroll([lines]);
  useEffect(chat.markRead, [lines]);

  const seatOf = (id: string) => game.seats.findIndex((seat) => seat.player === id || seat.played_for === id);
  const setMuted = (id: string, muted: boolean) =>
    action.run(async () => {
      const path = muted ? "/v1/players/{id}/mute" : "/v1/players/{id}/unmute";
      await unwrap(api.POST(path, { params: { path: { id } } }));
      mutes.reload();
      chat.reload();
    });

  function send(event: Event) {
    event.preventDefault();
    const text = draft.value;
    if (!text.trim()) return;
    following.current = true;
    action.run(async () => {
      const params = { path: { id: game.id }, header: idempotencyKey() };
      await unwrap(api.POST("/v1/games/{id}/chat", { params, body: { text } }));
      // Keep any text that was typed while the message was being sent.
      if (draft.value.startsWith(text)) draft.value = draft.value.slice(text.length);
    });
  }

  return (
    <div class="game-side-tab">
      <div
        ref={ref}
        class="game-scroll game-chat"
        role="log"
        aria-label={t("lines")}
        tabIndex={0}
        onScroll={onScroll}
      >
        {!lines.length && <p class="faint">{t("empty")}</p>}
        {lines.map(({ number, player, name, time, text }, index) => (
          <div key={number}>
            {lines[index - 1]?.player !== player && (
              <div class="game-speaker">
                <b>{seatOf(player) < 0 ? <bdi>{name}</bdi> : <Seat seat={seatOf(player)} name={name} />}</b>
                <time class="faint small" dateTime={time}>
                  {formatSentAt(time)}
                </time>
                {me && player !== me && (
                  <Button
                    tone="quiet"
                    aria-label={t("muteName", { name })}
                    onClick={() => setMuted(player, true)}
                  >
                    {t("mute")}
                  </Button>
                )}
              </div>
            )}
            <p dir="auto">{text}</p>
          </div>
        ))}
      </div>
      <div class="game-compose stack">
        <Failure error={action.error} />
        {mutes.data
          ?.filter(({ id }) => seatOf(id) >= 0)
          .map(({ id, name }) => (
            <Button key={id} tone="quiet" onClick={() => setMuted(id, false)}>
              {t("unmute", { name })}
            </Button>
          ))}
        {mySeats.length ? (
          <form onSubmit={send}>
            <input
              aria-label={t("message")}
              placeholder={t("message")}
              maxLength={MAX_MESSAGE_LENGTH}
              autocomplete="off"
              enterkeyhint="send"
              value={draft.value}
              onInput={(event) => {
                draft.value = event.currentTarget.value;
              }}
            />
            <Button type="submit">{t("send")}</Button>
          </form>
        ) : (
          <p class="faint small">{t("seatedOnly")}</p>
        )}
      </div>
    </div>
  );
}
