import { useLayoutEffect, useRef } from "preact/hooks";
import { Seat } from "../../ui/Seat";
import { catalogue } from "../../words/catalogue";
import { say } from "../../words/phrases";
import { Aftermath } from "../combat/Aftermath";
import { Bonuses } from "../combat/Bonuses";
import type { MapPlay } from "../map/useMapPlay";
import type { Scene } from "../scene";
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

/** After a move its button is gone, so the keyboard and the eye start again at the next question. */
function useFreshStart(version: number, mine: boolean) {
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
export function Question({ scene, onMap }: { scene: Scene; onMap: MapPlay }) {
  const { view, names, moves, game, past } = scene;
  const mine = moves.length > 0;
  const heading = useFreshStart(game.version, mine);
  const decision = game.finished && !past ? undefined : view.decision;
  const rest = moves.filter((listed) => !onMap.offered.has(listed));
  function control(kind: Kind) {
    const Control = CONTROLS[kind];
    const ofKind = rest.filter((listed) => listed.move.civilization?.[kind]);
    return ofKind.length > 0 && <Control key={kind} scene={scene} moves={ofKind} />;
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
              ? say(decision.phrase, decision.prompt, names)
              : t(view.by_round_limit ? "limit" : "over")}
          </h2>
        </div>
        {control("done")}
      </div>
      {decision && <About scene={scene} decision={decision} />}
      {view.combat && <Bonuses {...scene} combat={view.combat} />}
      {onMap.controls}
      {KINDS.filter((kind) => kind !== "done").map(control)}
      {!view.combat && <Aftermath scene={scene} />}
    </>
  );
}
