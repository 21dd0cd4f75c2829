"""Triggered effects, and the player's choice of their order when several trigger together."""

from collections.abc import Iterator

from roundhouse_civilization.rules.core.moments import Moment, P
from roundhouse_civilization.rules.core.options import each_component
from roundhouse_civilization.rules.core.steps import (
    ACTIONS,
    Option,
    StepResult,
    action,
    decision,
    options_of,
)
from roundhouse_civilization.rules.state import State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1.moves_pb2 import Done


def trigger(
    moment: Moment[P, Task | None], state: State, seat: int, /, *args: P.args, **kwargs: P.kwargs
) -> StepResult:
    owners = moment.owners(state, seat)
    if not owners:
        return ()
    tasks = zip(owners, moment.ask(state, seat, *args, **kwargs), strict=True)
    triggered = tuple(task.with_source(owner.source) for owner, task in tasks if task)
    return (order_effects(seat, triggered),) if len(triggered) > 1 else triggered


def trigger_of(source: str, task: Task | None) -> StepResult:
    return (task.with_source(source),) if task else ()


@decision(Words("civ.ask.order_effects", "Which effect comes next?"))
def order_effects(state: State, seat: int, tasks: tuple[Task, ...] = ()) -> Iterator[Option]:
    """Choose which triggered effect comes next. Effects that could do nothing yet are not offered."""
    actionable = {task.source: task for task in tasks if _can_act(state, task)}

    def first(source: str) -> StepResult:
        chosen = actionable[source]
        return chosen, order_effects(seat, tuple(task for task in tasks if task is not chosen))

    return each_component(actionable, Words("civ.pick.effect", "Use {name}"), first)


@action
def in_sequence(state: State, tasks: tuple[Task, ...]) -> StepResult:
    return tasks


def _can_act(state: State, task: Task) -> bool:
    return task.step in ACTIONS or any(not isinstance(one.move, Done) for one in options_of(state, task))
