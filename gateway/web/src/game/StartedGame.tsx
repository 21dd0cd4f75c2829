import { useMemo, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, idempotencyKey, unwrap } from "../api/client";
import type { Schema, Update } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { Review } from "../review/Review";
import { loadComponents, TITLES } from "../titles";
import { Button } from "../ui/Button";
import { useLoad } from "../ui/hooks";
import { Pending } from "../ui/Notice";
import { Banner } from "./Banner";
import { Chat } from "./Chat";
import { Frame } from "./Frame";
import { GameBar } from "./GameBar";
import { HistoryBar } from "./HistoryBar";
import { Log } from "./Log";
import type { GameSnapshot } from "./live";
import { momentAt } from "./moments";
import type { TableProps } from "./table";
import { UndoRequest } from "./Undo";
import { useChat } from "./useChat";
import type { GameContext } from "./useGame";
import { useHistory } from "./useHistory";
import { usePresence } from "./usePresence";

const t = catalogue({
  log: ["Log", "Registo"],
  chat: ["Chat", "Conversa"],
  again: ["Try again", "Tentar de novo"],
});

const NO_MOVES: TableProps["moves"] = [];

interface Props {
  context: GameContext;
  now: GameSnapshot;
  log: Update[] | undefined;
}

/** A started game: its title's table, inside the bar, history, log and chat that all titles share. */
export function StartedGame({ context, now, log }: Props) {
  const { game, names, mySeats, busy, act } = context;
  const { query } = useLocation();
  const [reviewing, setReviewing] = useState("review" in query);
  const [sliding, setSliding] = useState(false);
  const [remark, setRemark] = useState<{ version: number; text?: string }>();
  const history = useHistory(game.id, log);
  const chat = useChat(game.id);
  usePresence(context);
  const parts = useLoad(
    () => Promise.all([TITLES[game.title]?.table(), loadComponents(game.title)]),
    [game.title],
  );
  const [module, components] = parts.data ?? [];
  const Table = module?.default;

  const shown = history.game ?? game;
  const updates = useMemo(
    () => history.updates.filter((update) => update.version <= shown.version),
    [history.updates, shown.version],
  );
  const browsing = !reviewing && (sliding || history.past);

  function browse(wanted: boolean) {
    setSliding(wanted);
    setReviewing(false);
    if (!wanted) history.show();
  }
  function show(version: number, text?: string) {
    browse(true);
    history.show(version);
    setRemark({ version, text });
  }
  function play(move: Schema<"game.v1.MoveInput">) {
    const params = { path: { id: game.id }, header: idempotencyKey() };
    return act(() =>
      unwrap(api.POST("/v1/games/{id}/moves", { params, body: { version: game.version, move } })),
    );
  }

  const sideTabs = [
    { id: "log", label: t("log"), content: <Log history={history} names={names} /> },
    { id: "chat", label: t("chat"), badge: chat.unread, content: <Chat context={context} chat={chat} /> },
  ];
  return (
    <Frame game={shown} busy={busy || history.loading || !log || !parts.data}>
      <h1 class="visually-hidden">{TITLES[game.title]?.name}</h1>
      <GameBar
        {...{ context, history, browsing, reviewing }}
        readAt={now.readAt}
        onBrowse={browse}
        onReview={setReviewing}
      />
      {!reviewing && !(browsing && game.finished) && (
        <Banner context={context} log={log} onReview={() => setReviewing(true)} />
      )}
      <UndoRequest context={context} history={history} />
      {browsing && (
        <HistoryBar
          context={context}
          history={{ ...history, show: (version) => show(version ?? game.version) }}
          remark={
            remark && momentAt(history.moments, remark.version) === history.index ? remark.text : undefined
          }
          onClose={() => browse(false)}
        />
      )}
      {!Table || !components ? (
        <div class="page">
          <Pending error={parts.error} />
          {Boolean(parts.error) && <Button onClick={() => location.reload()}>{t("again")}</Button>}
        </div>
      ) : reviewing ? (
        <Review {...{ game, names, components }} onShow={show} onClose={() => setReviewing(false)} />
      ) : (
        <Table
          {...{ components, names, mySeats, updates, busy, play, sideTabs }}
          game={shown}
          moves={history.past ? NO_MOVES : now.moves}
          past={history.past}
        />
      )}
    </Frame>
  );
}
