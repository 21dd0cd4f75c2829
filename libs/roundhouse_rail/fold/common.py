"""What the three parts of the fold share."""

from collections.abc import Callable
from typing import Any, TypeVar

from google.protobuf.message import Message

from roundhouse_rail.state import State, Step

E = TypeVar("E", bound=Message)


class Appliers(dict[type[Message], Callable[[State, Any], None]]):
    """By type of event, the function that applies it."""

    def on(self, event: type[E]) -> Callable[[Callable[[State, E], None]], Callable[[State, E], None]]:
        return lambda apply: self.setdefault(event, apply)


def begin(state: State, step: Step, awaited: int | None = None) -> None:
    state.step = step
    state.awaited = awaited


def await_president(state: State) -> None:
    state.awaited = state.operator.president


def look_again(state: State) -> None:
    """Something happened that may leave the step with no choice in it. A dividend always has one."""
    if state.step is not Step.DIVIDEND:
        state.awaited = None
