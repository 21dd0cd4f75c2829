"""Running the plans until somebody has a choice."""

from itertools import islice

from google.protobuf.message import Message

import roundhouse_civilization.rules.effects  # noqa: F401 (the components hook themselves in)
from roundhouse_civilization.rules.core import victory
from roundhouse_civilization.rules.core.play import ACTIONS, DECISIONS, Outcome, Play, options
from roundhouse_civilization.rules.plans import write_task
from roundhouse_civilization.rules.state import State
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1.events_pb2 import PlansChanged

MOST_STEPS = 100_000


def prompt(state: State) -> Words:
    return DECISIONS[state.plans[-1].step].prompt


def carry_out(play: Play, outcome: Outcome, source: str) -> None:
    """One step, and then the victory cards."""
    start = len(play.events)
    play.carry_out(outcome, source)
    happened = play.events[start:]
    if happened and not victory.MAY_MEET_AN_AGENDA.isdisjoint(map(type, happened)):
        play.carry_out(victory.review_claims(play.state, victory.seats_concerned(play.state, happened)))


def run_on(play: Play) -> list[Message]:
    """All the events of the batch."""
    state, plans = play.state, play.plans
    if not state.plans:
        play.carry_out(victory.review_claims(state, range(len(state.players))))
    for _ in range(MOST_STEPS):
        if not plans:
            return _with_plans(play)
        task = plans.pop()
        if task.step in ACTIONS:
            carry_out(play, ACTIONS[task.step](state, **task.arguments), task.source)
            continue
        surely_open = DECISIONS[task.step].surely_open
        if not (surely_open and surely_open(state, **task.arguments)):
            open_ways = list(islice(options(state, task), 2))
            if len(open_ways) < 2:
                if open_ways:
                    carry_out(play, open_ways[0].outcome(), task.source)
                continue
        plans.append(task)
        return _with_plans(play)
    raise RuntimeError(f"the rules do not get past {plans[-1].step}")


def _with_plans(play: Play) -> list[Message]:
    kept = 0
    for old, new in zip(play.state.plans, play.plans, strict=False):
        if old is not new:
            break
        kept += 1
    return [*play.events, PlansChanged(kept=kept, tasks=map(write_task, play.plans[kept:]))]
