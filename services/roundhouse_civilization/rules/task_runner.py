"""Runs pending tasks until a player has a choice to make."""

from itertools import islice

from google.protobuf.message import Message

import roundhouse_civilization.rules.effects  # noqa: F401 (the components hook themselves in)
from roundhouse_civilization.rules.core import victory
from roundhouse_civilization.rules.core.steps import ACTIONS, DECISIONS, BatchBuilder, StepResult, options_of
from roundhouse_civilization.rules.state import State
from roundhouse_civilization.rules.task_messages import write_task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1.events_pb2 import PlansChanged

MAX_STEPS = 100_000


def prompt(state: State) -> Words:
    return DECISIONS[state.task_stack[-1].step].prompt


def apply(batch: BatchBuilder, outcome: StepResult, source: str) -> None:
    """Apply one step's result, and then check the victory cards that it may affect."""
    start = len(batch.events)
    batch.apply(outcome, source)
    happened = batch.events[start:]
    if happened and not victory.AGENDA_EVENTS.isdisjoint(map(type, happened)):
        batch.apply(victory.review_claims(batch.state, victory.seats_concerned(batch.state, happened)))


def run_until_decision(batch: BatchBuilder) -> list[Message]:
    """Run tasks until a decision has two options or the game ends. Returns all the events of the batch."""
    state, stack = batch.state, batch.task_stack
    if not state.task_stack:
        batch.apply(victory.review_claims(state, range(len(state.players))))
    for _ in range(MAX_STEPS):
        if not stack:
            return _with_task_changes(batch)
        task = stack.pop()
        if task.step in ACTIONS:
            apply(batch, ACTIONS[task.step](state, **task.arguments), task.source)
            continue
        has_choice = DECISIONS[task.step].has_choice
        if not (has_choice and has_choice(state, **task.arguments)):
            first_two = list(islice(options_of(state, task), 2))
            if len(first_two) < 2:
                if first_two:
                    apply(batch, first_two[0].outcome(), task.source)
                continue
        stack.append(task)
        return _with_task_changes(batch)
    raise RuntimeError(f"the rules do not get past {stack[-1].step}")


def _with_task_changes(batch: BatchBuilder) -> list[Message]:
    kept = 0
    for old, new in zip(batch.state.task_stack, batch.task_stack, strict=False):
        if old is not new:
            break
        kept += 1
    return [*batch.events, PlansChanged(kept=kept, tasks=map(write_task, batch.task_stack[kept:]))]
