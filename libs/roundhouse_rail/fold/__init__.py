"""Applies events to a state. The fold checks no rule, so an old log opens under newer rules."""

from google.protobuf.message import Message

from roundhouse_kernel.rules import Fold
from roundhouse_proto.rail.v1.events_pb2 import GameEnded, VotedToEnd
from roundhouse_rail.fold import map, market, operations
from roundhouse_rail.state import State
from roundhouse_rail.turn import next_turn

_APPLY = market.EVENTS | map.EVENTS | operations.EVENTS


def evolve(state: State, event: Message) -> None:
    # A vote to end accepts the score as it stood, so any further play cancels the votes.
    if state.votes_to_end and not isinstance(event, VotedToEnd | GameEnded):
        state.votes_to_end = frozenset()
    _APPLY[type(event)](state, event)


FOLD = Fold(empty=State, evolve=evolve, copy=State.copy, next=next_turn, envelope_field="rail")
