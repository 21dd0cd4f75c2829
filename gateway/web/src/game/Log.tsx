import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Fact } from "../api/types";
import { catalogue, language } from "../i18n/catalogue";
import { translate } from "../i18n/phrases";
import { stored } from "../stored";
import { Check } from "../ui/Field";
import { Icon } from "../ui/Icon";
import { Pending } from "../ui/Notice";
import { Seat } from "../ui/Seat";
import { highlightedFacts } from "./highlight";
import { roundsOf, weightOf } from "./logLayout";
import { useAutoScroll } from "./useAutoScroll";
import type { History } from "./useHistory";
import "./sideTabs.css";

const t = catalogue({ routine: ["Show every step", "Mostrar todos os passos"] });

const withRoutine = stored("log-routine", false);
const OPEN_ROUNDS = 2;

function Line({ fact, names }: { fact: Fact; names: string[] }) {
  const named = fact.phrase.arguments.filter((argument) => argument.seat !== undefined);
  // Of several seats, only `player` is sure to be the one that acts.
  const seat = named.find(({ name }) => named.length === 1 || name === "player")?.seat;
  return (
    <span class={`game-line ${weightOf(fact)}`}>
      {seat !== undefined && <Seat seat={seat} />}
      {translate(fact.phrase, fact.text, names)}
    </span>
  );
}

function highlight(facts?: Fact[]) {
  highlightedFacts.value = facts;
}

/** The log is a single tab stop, and arrow keys move the focus within it. */
function moveFocus(event: KeyboardEvent & { currentTarget: HTMLElement }) {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const all = [...(event.currentTarget.closest(".game-scroll")?.querySelectorAll("button") ?? [])];
  all[all.indexOf(event.currentTarget as HTMLButtonElement) + by]?.focus();
}

/** The game's log. Only expanded rounds are rendered, so a long game costs no more than a short one. */
export function Log({ history, names }: { history: History; names: string[] }) {
  const { moments, index, past, show } = history;
  const rounds = useMemo(
    () => roundsOf(moments, withRoutine.value),
    [moments, withRoutine.value, language.value],
  );
  const [toggled, setToggled] = useState<Record<number, boolean>>({});
  const { ref, onScroll, following } = useAutoScroll([rounds]);

  useLayoutEffect(() => () => highlight(), []);

  const entries = rounds.flatMap((round) => round.entries);
  const current = past
    ? (entries.find((entry) => entry.index === index) ?? entries.findLast((entry) => entry.index < index))
    : undefined;
  useLayoutEffect(() => {
    following.current = !past;
    if (past) ref.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    else ref.current?.scrollTo({ top: ref.current.scrollHeight });
  }, [index * Number(past), past]);

  return (
    <div class="game-side-tab">
      <div ref={ref} class="game-scroll game-log" onScroll={onScroll}>
        {!moments.length && <Pending />}
        {moments.length > 0 &&
          rounds.map((round, number) => {
            const holds = current !== undefined && round.entries.includes(current);
            const open = toggled[number] ?? (holds || number >= rounds.length - OPEN_ROUNDS);
            function toggle() {
              following.current = false;
              setToggled({ ...toggled, [number]: !open });
            }
            return (
              <div key={number}>
                <h3>
                  <button
                    type="button"
                    aria-expanded={open}
                    tabIndex={number === rounds.length - 1 ? 0 : -1}
                    onClick={toggle}
                    onKeyDown={moveFocus}
                  >
                    <Icon name={open ? "down" : "forward"} />
                    {round.heading}
                  </button>
                </h3>
                {open &&
                  round.entries.map((entry) => (
                    <button
                      key={entry.index}
                      type="button"
                      class="game-entry"
                      aria-current={entry === current || undefined}
                      tabIndex={-1}
                      onClick={() => show(moments[entry.index]?.version)}
                      onPointerEnter={() => highlight(entry.facts)}
                      onPointerLeave={() => highlight()}
                      onFocus={() => highlight(entry.facts)}
                      onBlur={() => highlight()}
                      onKeyDown={moveFocus}
                    >
                      {entry.facts.map((fact, line) => (
                        <Line key={line} fact={fact} names={names} />
                      ))}
                    </button>
                  ))}
              </div>
            );
          })}
        <div class="game-log-choice small faint">
          <Check
            label={t("routine")}
            checked={withRoutine.value}
            onChange={(checked) => {
              withRoutine.value = checked;
            }}
          />
        </div>
      </div>
    </div>
  );
}
