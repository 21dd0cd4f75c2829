"""Applies events to a state. The fold checks no rule, so an old log opens under newer rules."""

from collections.abc import Iterable, Iterator

from google.protobuf.message import Message

from roundhouse_kernel.rules import Fold
from roundhouse_proto.rail.v1.events_pb2 import GameEnded, TableSet, VotedToEnd
from roundhouse_rail.fold import map, market, operations
from roundhouse_rail.hooks import first
from roundhouse_rail.registry import rail_title
from roundhouse_rail.state import State
from roundhouse_rail.turn import next_turn

_APPLY = market.EVENTS | map.EVENTS | operations.EVENTS


def empty() -> State:
    """The state before a game's first event, which names its title."""
    return State.of(rail_title())


def evolve(state: State, event: Message) -> None:
    # A vote to end accepts the score as it stood, so any further play cancels the votes.
    if state.votes_to_end and not isinstance(event, VotedToEnd | GameEnded):
        state.votes_to_end = frozenset()
    if state.names_no_title:
        event = _upcast(state, event)
    kind = type(event)
    if apply := _APPLY.get(kind):
        apply(state, event)
    for hook in state.spec.hooks.after.get(kind, ()):
        hook(state, event)


def upcast(events: Iterable[Message]) -> Iterator[Message]:
    """A whole log, as today's rules would have written it."""
    state = empty()
    for event in events:
        is_old = not event.title if isinstance(event, TableSet) else state.names_no_title
        yield _upcast(state, event) if is_old else event
        evolve(state, event)


def _upcast(state: State, event: Message) -> Message:
    return first(state.spec.hooks.upcast.get(type(event), ()), state, event) or event


FOLD = Fold(empty=empty, evolve=evolve, copy=State.copy, next=next_turn, envelope_field="rail")
