"""What follows when a space changes hands."""

from collections.abc import Iterable

from google.protobuf.message import Message

from roundhouse_civilization.rules.core import moments
from roundhouse_civilization.rules.core.steps import StepResult
from roundhouse_civilization.rules.core.triggers import trigger, trigger_of
from roundhouse_civilization.rules.hexes import Space, write_space
from roundhouse_civilization.rules.state import Figure, State
from roundhouse_proto.civilization.v1 import events_pb2 as events


def replace_piece(
    state: State, space: Space, new: Iterable[Message] = (), reused: bool = False
) -> StepResult:
    """Remove any city or token from a space, and apply the `new` events. Wonders go to the new holder."""
    before = state.holder(space)
    if space in state.tokens:
        yield events.TokenRemoved(seat=state.tokens[space].seat, space=write_space(space), reused=reused)
    elif space in state.cities:
        yield events.CityRemoved(seat=state.cities[space].seat, space=write_space(space))
    yield from new
    after = state.holder(space)
    if after == before:
        return
    if wonder := state.wonders.get(space):
        yield from wonder_changes_hands(state, wonder, before, after, space)
    if after is not None and (natural := state.board.lands[space].natural_wonder):
        yield from trigger(moments.natural_wonder_gained, state, after, natural)


def wonder_changes_hands(
    state: State, wonder: str, before: int | None, after: int | None, space: Space
) -> StepResult:
    if before is not None:
        yield from trigger_of(wonder, moments.on_loss.ask_of(wonder, state, before))
    if after is not None:
        yield from trigger_of(wonder, moments.on_capture.ask_of(wonder, state, after, space))


def notify_victim(state: State, seat: int, victim: int | None) -> StepResult:
    """Trigger the victim's effects, after `seat` has attacked or destroyed one of the victim's pieces."""
    return () if victim is None or victim == seat else trigger(moments.harmed, state, victim, seat)


def defeat(figures: Iterable[Figure]) -> list[Message]:
    return [events.FigureMoved(figure=figure.message(), defeated=True) for figure in figures]


def defeat_barbarian(state: State, seat: int, letter: str) -> StepResult:
    yield events.BarbarianMoved(letter=letter)
    yield from trigger(moments.barbarian_defeated, state, seat)
