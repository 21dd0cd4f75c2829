import { useMemo, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, ask, once } from "../api/client";
import type { Schema, Update } from "../api/types";
import { Review } from "../review/Review";
import { loadComponents, TITLES } from "../titles";
import { Button } from "../ui/Button";
import { useLoad } from "../ui/hooks";
import { Pending } from "../ui/Notice";
import { catalogue } from "../words/catalogue";
import { Banner } from "./Banner";
import { Chat } from "./Chat";
import { Frame } from "./Frame";
import { GameBar } from "./GameBar";
import { HistoryBar } from "./HistoryBar";
import { Log } from "./Log";
import type { Now } from "./live";
import { momentAt } from "./moments";
import type { TableProps } from "./table";
import { UndoRequest } from "./Undo";
import { useChat } from "./useChat";
import type { Sitting } from "./useGame";
import { useHistory } from "./useHistory";
import { usePresence } from "./usePresence";

const t = catalogue({
  log: ["Log", "Registo"],
  chat: ["Chat", "Conversa"],
  again: ["Try again", "Tentar de novo"],
});

const NO_MOVES: TableProps["moves"] = [];

interface Props {
  sitting: Sitting;
  now: Now;
  log: Update[] | undefined;
}

/** A game that has started: its title's table, with all that both titles share around it. */
export function Playing({ sitting, now, log }: Props) {
  const { game, names, mySeats, busy, act } = sitting;
  const { query } = useLocation();
  const [reviewing, setReviewing] = useState("review" in query);
  const [sliding, setSliding] = useState(false);
  const [remark, setRemark] = useState<{ version: number; text?: string }>();
  const history = useHistory(game.id, log);
  const talk = useChat(game.id);
  usePresence(sitting);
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
    const params = { path: { id: game.id }, header: once() };
    return act(() =>
      ask(api.POST("/v1/games/{id}/moves", { params, body: { version: game.version, move } })),
    );
  }

  const companions = [
    { id: "log", label: t("log"), content: <Log history={history} names={names} /> },
    { id: "chat", label: t("chat"), badge: talk.unread, content: <Chat sitting={sitting} talk={talk} /> },
  ];
  return (
    <Frame game={shown} busy={busy || history.loading || !log || !parts.data}>
      <h1 class="unseen">{TITLES[game.title]?.name}</h1>
      <GameBar
        {...{ sitting, history, browsing, reviewing }}
        readAt={now.readAt}
        onBrowse={browse}
        onReview={setReviewing}
      />
      {!reviewing && !(browsing && game.finished) && (
        <Banner sitting={sitting} log={log} onReview={() => setReviewing(true)} />
      )}
      <UndoRequest sitting={sitting} history={history} />
      {browsing && (
        <HistoryBar
          sitting={sitting}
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
          {...{ components, names, mySeats, updates, busy, play, companions }}
          game={shown}
          moves={history.past ? NO_MOVES : now.moves}
          past={history.past}
        />
      )}
    </Frame>
  );
}
