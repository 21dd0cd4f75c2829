"""The framework for Civilization's rules, which are small steps: actions and decisions.

Calling a step only makes a Task. A step's body yields events and tasks. Each event is applied as it is
yielded, so the body sees its result. Tasks run afterwards, in the order yielded and before any that were
pending.

Pending tasks are stored with the step's name and its arguments' names, so both are part of the log's format.
The arguments must be fields of the `Task` message, which is why many have general names such as `kind`.
"""

import inspect
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from google.protobuf.message import Message

from roundhouse_civilization.rules.fold import evolve
from roundhouse_civilization.rules.state import State, Task
from roundhouse_civilization.rules.task_messages import ARGUMENTS
from roundhouse_kernel.draws import draw
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.moves_pb2 import Done

P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., object])
StepResult = Iterable[Task | Message]


class Option(NamedTuple):
    move: Message
    label: Words
    outcome: Callable[[], StepResult]


class Decision(NamedTuple):
    prompt: Words
    options: Callable[..., Iterable[Option]]
    has_choice: Callable[..., bool] | None
    optional: bool


DECLINE = Option(Done(), Words("civ.label.done", "Done"), lambda: ())
ACTIONS: dict[str, Callable[..., StepResult]] = {}
DECISIONS: dict[str, Decision] = {}


def action(body: Callable[Concatenate[State, P], StepResult]) -> Callable[P, Task]:
    """Decorator for a step that runs without asking any player."""
    make_task = _task_factory(body)
    ACTIONS[body.__name__] = body
    return make_task


def decision(
    prompt: Words, has_choice: Callable[..., bool] | None = None, optional: bool = False
) -> Callable[[Callable[Concatenate[State, P], Iterable[Option]]], Callable[P, Task]]:
    """Decorator for a step that its `seat` decides. A lone option is taken, and with none it is skipped.

    An `optional` decision has Done as its last option. If the options are slow to list, pass `has_choice`.
    It gets the step's arguments, and may return True if there are certainly two options or more.
    """

    def register(body: Callable[Concatenate[State, P], Iterable[Option]]) -> Callable[P, Task]:
        make_task = _task_factory(body)
        DECISIONS[body.__name__] = Decision(prompt, body, has_choice, optional)
        return make_task

    return register


def stored_as(name: str) -> Callable[[F], F]:
    """Give a step the name that stored games and the API know it by, in place of its function's."""

    def rename(body: F) -> F:
        body.__name__ = name
        return body

    return rename


def options_of(state: State, task: Task) -> Iterable[Option]:
    step = DECISIONS[task.step]
    listed = step.options(state, **task.arguments)
    return chain(listed, [DECLINE]) if step.optional else listed


def roll(state: State, purpose: str) -> events.DieRolled:
    """The event for the next die roll. The die counts as rolled once the event is yielded."""
    if state.rolls < len(state.dice):
        return events.DieRolled(value=state.dice[state.rolls], purpose=purpose)
    return events.DieRolled(value=1 + draw(state.seed, f"die {state.rolls}", 6), purpose=purpose)


class BatchBuilder:
    """Collects the events of one batch, applying each to a working copy of the state."""

    def __init__(self, state: State) -> None:
        self.state = state.copy()
        self.events: list[Message] = []
        self.task_stack = list(state.task_stack)

    def apply(self, outcome: StepResult, source: str = "") -> None:
        tasks = []
        for item in outcome:
            if isinstance(item, Task):
                tasks.append(item if item.source or not source else item.with_source(source))
            else:
                _name_cards(self.state, item)
                evolve(self.state, item)
                self.events.append(item)
        self.task_stack += reversed(tasks)


_ROW_EVENTS = (events.CardReset, events.CardsSwapped, events.TradeChanged, events.NaturalWonderLodged)


def _name_cards(state: State, event: Message) -> None:
    """Add card ids to an event that gives row positions, since a log line is written without the state."""
    if isinstance(event, _ROW_EVENTS):
        row = state.players[event.seat].row
        event.card = row[event.position].card.id
        if isinstance(event, events.CardsSwapped):
            event.other_card = row[event.other].card.id


def _task_factory(body: Callable[Concatenate[State, P], object]) -> Callable[P, Task]:
    step, names = body.__name__, list(inspect.signature(body).parameters)[1:]
    if step in ACTIONS or step in DECISIONS or not ARGUMENTS.issuperset(names):
        raise TypeError(f"The step {step} needs a name of its own, and arguments that are fields of Task")

    def make_task(*given: P.args, **named: P.kwargs) -> Task:
        return Task(step, dict(zip(names, given, strict=False), **named))

    return make_task
