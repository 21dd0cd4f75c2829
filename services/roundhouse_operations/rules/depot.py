"""The bank's trains, and the effects of buying a new one: a new phase, and rusting."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_rail.closures import phase_began
from roundhouse_rail.components import Train
from roundhouse_rail.state import State, without


def on_sale(state: State) -> list[Train]:
    """The new trains that the bank sells now, cheapest first."""
    spec, last = state.spec, state.spec.last_train
    early = last.on_sale_from is not None and spec.has_reached(state.phase, last.on_sale_from)
    return [spec.trains[train] for train in state.depot[:1]] + [last] * (early or not state.depot)


def in_pool(state: State) -> list[Train]:
    """Each type of train in the pool, cheapest first."""
    return [train for train in state.spec.trains.values() if train.id in state.train_pool]


def cheapest_price(state: State) -> int:
    return min(train.price for train in (*in_pool(state), on_sale(state)[0]))


def effects(state: State, train: Train, traded_in: str) -> Iterator[Message]:
    """The events that follow at once when this new train leaves the bank."""
    spec, buyer = state.spec, state.operator
    if not spec.has_reached(state.phase, train.id):
        owned = {id: corporation.trains for id, corporation in state.corporations.items()}
        owned[buyer.id] = (*(without(buyer.trains, traded_in) if traded_in else buyer.trains), train.id)
        yield phase_began(state, train.id, owned)
        pool = (*state.train_pool, traded_in) if traded_in and spec.discards_go_to_pool else state.train_pool
        for owner, trains in (*owned.items(), ("", pool)):
            for old in trains:
                if spec.trains[old].rusted_by == train.id:
                    yield events.TrainGivenUp(corporation=owner, train=old, loss=events.LOSS_RUSTED)
    for hook in spec.hooks.train_bought:
        yield from hook(state, train.id)
