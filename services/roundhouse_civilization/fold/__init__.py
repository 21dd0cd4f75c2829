"""From events to a state. The fold decides nothing, so an old log opens under newer rules."""

from google.protobuf.message import Message

from roundhouse_civilization.fold import course, pieces, players
from roundhouse_civilization.state import State
from roundhouse_events.play.rules import Fold, Turn

SERVICE = "civilization"
_APPLY = course.EVENTS | pieces.EVENTS | players.EVENTS


def evolve(state: State, event: Message) -> None:
    _APPLY[type(event)](state, event)
    state.memo = {}


def next_turn(state: State) -> Turn:
    """The service runs on to the next decision by itself, so a game never settles."""
    if state.end or not state.plans:
        return Turn("over")
    return Turn(state.plans[-1].step, (state.plans[-1].arguments["seat"],), (SERVICE,))


FOLD = Fold(empty=State, evolve=evolve, copy=State.copy, next=next_turn, envelope_field="civilization")
