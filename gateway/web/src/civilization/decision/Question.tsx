import { useLayoutEffect, useRef } from "preact/hooks";
import { catalogue } from "../../i18n/catalogue";
import { translate } from "../../i18n/phrases";
import { Seat } from "../../ui/Seat";
import { CombatReports } from "../combat/CombatReports";
import { CombatSides } from "../combat/CombatSides";
import type { MapPlay } from "../map/useMapPlay";
import type { CivTable } from "../table";
import { About } from "./About";
import { CONTROLS, type Kind } from "./controls";
import "./decision.css";

const t = catalogue({
  decides: ["decides", "decide"],
  decided: ["had to decide", "tinha de decidir"],
  yours: ["Your move", "A sua jogada"],
  over: ["The game is over.", "O jogo acabou."],
  limit: ["The round limit ended the game.", "O limite de rondas terminou o jogo."],
});

const KINDS = Object.keys(CONTROLS) as Kind[];

/** A move removes its own button, so the focus and the scroll position go to the next question's heading. */
function useFocusOnNewQuestion(version: number, mine: boolean) {
  const heading = useRef<HTMLHeadingElement>(null);
  const first = useRef(version);
  useLayoutEffect(() => {
    if (!mine || version === first.current) return;
    heading.current?.closest(".table-controls")?.scrollTo(0, 0);
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [version, mine]);
  return heading;
}

/** The pending decision: who has it, what it asks, and for its player a control for every answer. */
export function Question({ table, onMap }: { table: CivTable; onMap: MapPlay }) {
  const { view, names, moves, game, past } = table;
  const mine = moves.length > 0;
  const heading = useFocusOnNewQuestion(game.version, mine);
  const decision = game.finished && !past ? undefined : view.decision;
  const rest = moves.filter((listed) => !onMap.offered.has(listed));
  function control(kind: Kind) {
    const Control = CONTROLS[kind];
    const ofKind = rest.filter((listed) => listed.move.civilization?.[kind]);
    return ofKind.length > 0 && <Control key={kind} table={table} moves={ofKind} />;
  }
  return (
    <>
      <div class="civ-question-head">
        <div class="civ-question" role="status">
          {decision && (
            <p class="civ-line small">
              {mine && <b class="civ-yours">{t("yours")}</b>}
              <Seat seat={decision.seat} name={names[decision.seat]} />
              {!mine && <span class="faint">{t(past ? "decided" : "decides")}</span>}
            </p>
          )}
          <h2 ref={heading} tabIndex={-1}>
            {decision
              ? translate(decision.phrase, decision.prompt, names)
              : t(view.by_round_limit ? "limit" : "over")}
          </h2>
        </div>
        {control("done")}
      </div>
      {decision && <About table={table} decision={decision} />}
      {view.combat && <CombatSides table={table} combat={view.combat} />}
      {onMap.controls}
      {KINDS.filter((kind) => kind !== "done").map(control)}
      {!view.combat && <CombatReports table={table} />}
    </>
  );
}
