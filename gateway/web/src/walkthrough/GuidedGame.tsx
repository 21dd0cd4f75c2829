import { useMemo, useState } from "preact/hooks";
import { Frame } from "../game/Frame";
import { Log } from "../game/Log";
import { sendMove } from "../game/moves";
import { Toasts } from "../game/Toasts";
import { useGame } from "../game/useGame";
import { useHistory } from "../game/useHistory";
import { registerAliases } from "../i18n/aliases";
import { catalogue, language } from "../i18n/catalogue";
import { loadTable } from "../tables";
import { useLoad } from "../ui/hooks";
import { PendingPage } from "../ui/Notice";
import { Coach } from "./Coach";
import { LEARNER, type Move, matches, type Script, startsOf } from "./script";
import "../game/GamePage.css";
import "./walkthrough.css";

const t = catalogue({ log: ["Log", "Registo"], rival: ["Rival {seat}", "Rival {seat}"] });

const MY_SEATS = [LEARNER];

/** The guided game. Its step is derived from the log, so a reload or a lost call cannot put the guide out of step. */
export function GuidedGame({ id, script, onRestart }: { id: string; script: Script; onRestart(): void }) {
  const { title, steps } = script;
  const { now, log, error, connected, busy, refusal, act } = useGame(id);
  const history = useHistory(id, log, now?.game.version ?? 0);
  const parts = useLoad(() => loadTable(title), [title]);
  const [offScriptAt, setOffScriptAt] = useState<number>();

  const game = history.game ?? now?.game;
  const version = game?.version ?? 0;
  const updates = history.shownUpdates;
  const names = useMemo(() => {
    const plain = game?.seats.map(({ name }) => name) ?? [];
    const shown = plain.map((name, seat) => (seat === LEARNER ? name : t("rival", { seat })));
    return registerAliases(plain, shown);
  }, [game?.seats[LEARNER]?.name, language.value]);
  const made = updates.filter((update) => update.move).length;
  const starts = startsOf(steps);
  const index = starts.findLastIndex((start) => start <= made);
  const step = steps[index];
  const madeInStep = made - (starts[index] ?? 0);
  const left = step?.moves.slice(madeInStep) ?? [];
  const waiting = busy || history.loading || (log?.at(-1)?.version ?? 0) < version;
  const asked = !history.past && madeInStep === 0 && left[0]?.seat === LEARNER ? left[0] : undefined;
  const moves = useMemo(
    () => now?.moves.filter(({ move }) => asked && matches(asked, move)) ?? [],
    [now?.moves, asked],
  );

  if (!game || !step || !parts.data) return <PendingPage error={error ?? parts.error} />;
  const { Table, components } = parts.data;

  // The listed move has what the script leaves to the server, such as the routes of the best run.
  const finishStep = () =>
    act(async () => {
      let at = version;
      for (const move of moves[0] ? left.with(0, moves[0].move) : left)
        at = (await sendMove(id, at, move)).version;
    });

  async function play(move: Move) {
    if (moves.some((listed) => matches(listed.move.rail, move.rail))) return finishStep();
    setOffScriptAt(version);
    return false;
  }

  /** Shows the table just before a step's first move, or as it is now if that is yet to be made. */
  function look(at: number) {
    const first = history.updates.filter((update) => update.move)[starts[at] ?? 0];
    history.show(first && first.version - 1);
  }

  return (
    <Frame game={game} busy={waiting}>
      <Toasts {...{ connected, refusal, names }} />
      <Coach
        {...{ step, steps, onRestart }}
        game={id}
        busy={waiting}
        past={history.past}
        offScript={offScriptAt === version}
        onBack={() => look(index - 1)}
        onNext={() => (history.past ? look(index + 1) : finishStep())}
      />
      <Table
        {...{ game, components, names, moves, updates, play }}
        mySeats={MY_SEATS}
        past={history.past}
        busy={waiting}
        sideTabs={[{ id: "log", label: t("log"), content: <Log history={history} names={names} /> }]}
      />
    </Frame>
  );
}
