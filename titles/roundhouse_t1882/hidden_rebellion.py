"""Keeps the hidden rebellion's train secret, also across an undo or an organiser's rewind."""

from collections.abc import Collection

from google.protobuf.message import Message

from roundhouse_kernel.draws import draw, salted
from roundhouse_proto.rail.v1.events_pb2 import RebellionHidden, TrainBought
from roundhouse_rail.state import State
from roundhouse_t1882 import rebellion
from roundhouse_t1882.own_state import own


def reveal(event: Message, seats: Collection[int]) -> Message | None:
    if isinstance(event, RebellionHidden):
        return RebellionHidden(salt=event.salt) if event.salt else None
    return event


def irreversible(state: State, event: Message) -> bool:
    """Whether undoing the event would let the players use what they have learnt about the hidden train.

    The first purchase of a type shows whether that type sets off the rebellion, and undoing a redraw would
    bring back a train that they have seen. The answer never depends on the hidden train itself.
    """
    if isinstance(event, TrainBought) and own(state).rebellion_hidden:
        from_stack = not event.seller and not own(state).extra_train_on_top
        return from_stack and event.train in rebellion.TRAINS and _is_unsold(state, event.train)
    return bool(salt_of(event))


def redraw(state: State, seed: bytes, salt: str) -> list[Message]:
    """Draw the train again, from the types of which none has been bought in the rewound game.

    The game is then one that could have been set up with the new train, which is how it is exported.
    """
    if not own(state).rebellion_hidden:
        return []
    trains = [train for train in rebellion.TRAINS if _is_unsold(state, train)]
    return [
        RebellionHidden(train=trains[draw(salted(seed, salt), "rebellion_train", len(trains))], salt=salt)
    ]


def salt_of(event: Message) -> str:
    return event.salt if isinstance(event, RebellionHidden) else ""


def _is_unsold(state: State, train: str) -> bool:
    """Whether no train of this type has been bought. SC's extra train cannot set off the rebellion."""
    regular = state.depot[1:] if own(state).extra_train_on_top else state.depot
    return regular.count(train) == state.spec.trains[train].copies
