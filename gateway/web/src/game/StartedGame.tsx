import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import type { Update } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { Review } from "../review/Review";
import { loadTable } from "../tables";
import { titleName } from "../titles";
import { useLoad } from "../ui/hooks";
import { PendingPage } from "../ui/Notice";
import { Banner } from "./Banner";
import { Chat } from "./Chat";
import { Frame } from "./Frame";
import { GameBar } from "./GameBar";
import { HistoryBar } from "./HistoryBar";
import { Log } from "./Log";
import type { GameSnapshot } from "./live";
import { momentAt } from "./moments";
import { sendMove } from "./moves";
import type { TableProps } from "./table";
import { UndoRequest } from "./Undo";
import { useChat } from "./useChat";
import type { GameContext } from "./useGame";
import { useHistory } from "./useHistory";
import { usePresence } from "./usePresence";

const t = catalogue({
  log: ["Log", "Registo"],
  chat: ["Chat", "Conversa"],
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
  const history = useHistory(game.id, log, game.version);
  const chat = useChat(game.id);
  usePresence(context);
  const parts = useLoad(() => loadTable(game.title), [game.title]);
  const { Table, components } = parts.data ?? {};

  const shown = history.game ?? game;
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

  const sideTabs = [
    { id: "log", label: t("log"), content: <Log history={history} names={names} /> },
    { id: "chat", label: t("chat"), badge: chat.unread, content: <Chat context={context} chat={chat} /> },
  ];
  return (
    <Frame game={shown} busy={busy || history.loading || !log || !parts.data}>
      <h1 class="visually-hidden">{titleName(game.title)}</h1>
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
        <PendingPage error={parts.error} onRetry={() => location.reload()} />
      ) : reviewing ? (
        <Review {...{ game, names, components }} onShow={show} onClose={() => setReviewing(false)} />
      ) : (
        <Table
          {...{ components, names, mySeats, busy, sideTabs }}
          updates={history.shownUpdates}
          play={(move) => act(() => sendMove(game.id, game.version, move))}
          game={shown}
          moves={history.past ? NO_MOVES : now.moves}
          past={history.past}
        />
      )}
    </Frame>
  );
}
