"""The bank's trains, and the effects of buying one: a new phase, rusting and the rebellion."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_rail.components import PHASES, TRAINS, Train
from roundhouse_rail.state import State

DIESEL = TRAINS["D"]
_EXTRA_TRAINS = ("3", "4", "5", "6")
_PHASE_ORDER = list(PHASES)


def on_sale(state: State) -> list[Train]:
    """The trains that the bank sells now, cheapest first. From phase 6 a diesel is always among them."""
    return [TRAINS[train] for train in state.depot[:1]] + [DIESEL] * (state.phase in ("6", "D"))


def extra_train(state: State) -> list[Message]:
    """When SC is founded, the bank gets one more of its next train, if that is a 3, 4, 5 or 6."""
    next_train = on_sale(state)[0].id
    return [events.ExtraTrainSettled(train=next_train if next_train in _EXTRA_TRAINS else "")]


def effects(state: State, train: Train, traded_in: str) -> Iterator[Message]:
    """The events that follow at once when this train leaves the bank."""
    if _PHASE_ORDER.index(train.id) > _PHASE_ORDER.index(state.phase):
        yield events.PhaseBegan(phase=train.id)
        for corporation in state.corporations.values():
            kept = list(corporation.trains)
            if traded_in and corporation is state.operator:
                kept.remove(traded_in)
            for old in kept:
                if TRAINS[old].rusted_by == train.id:
                    yield events.TrainGivenUp(corporation=corporation.id, train=old, loss=events.LOSS_RUSTED)
    if train.id == state.rebellion_train and not state.extra_train_on_top and not state.rebellion_over:
        yield events.RebellionProvoked(train=train.id)
