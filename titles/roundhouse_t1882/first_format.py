"""Completes the events of a log that was begun when 1882 was the only rail title."""

from google.protobuf.message import Message

from roundhouse_proto.rail.v1.events_pb2 import PhaseBegan, TableSet, TileLaid, TrainBought
from roundhouse_rail.closures import closed_by_train, phase_began
from roundhouse_rail.hooks import Hooks
from roundhouse_rail.state import State
from roundhouse_t1882.nwr_private import NWR

HOOKS: Hooks[State] = Hooks()


@HOOKS.upcast(TableSet)
def _(state: State, event: TableSet) -> Message:
    return _merged(event, TableSet(title=state.spec.id))


@HOOKS.upcast(TileLaid)
def _(state: State, event: TileLaid) -> Message:
    return _merged(event, TileLaid(private=NWR)) if event.extra else event


@HOOKS.upcast(TrainBought)
def _(state: State, event: TrainBought) -> Message:
    return (
        event
        if event.closes
        else _merged(event, TrainBought(closes=closed_by_train(state, event.corporation)))
    )


@HOOKS.upcast(PhaseBegan)
def _(state: State, event: PhaseBegan) -> Message:
    return phase_began(state, event.phase, {id: each.trains for id, each in state.corporations.items()})


def _merged(stored: Message, added: Message) -> Message:
    added.MergeFrom(stored)
    return added
