"""Operating rounds: income, and whose turn is next."""

from google.protobuf.message import Message

from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_rail.components import PRIVATES
from roundhouse_rail.money import BANK, payment
from roundhouse_rail.state import State


def begin_round(state: State) -> list[Message]:
    floated = [corporation.id for corporation in state.operating_order() if corporation.floated]
    began: list[Message] = [
        events.OperatingRoundBegan(
            stock_round=state.stock.number, number=state.operating_round + 1, corporations=floated
        )
    ]
    for private, owner in state.privates.items():
        began += payment(BANK, owner, PRIVATES[private].income, events.PURPOSE_INCOME)
    return began


def next_turn(state: State) -> list[Message]:
    if waiting := state.still_to_operate():
        return [events.TurnBegan(corporation=waiting[0])]
    return [events.OperatingRoundEnded()]
