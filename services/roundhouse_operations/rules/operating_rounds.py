"""Operating rounds: income, and whose turn is next."""

from google.protobuf.message import Message

from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_rail.state import State
from roundhouse_rail.treasury import private_income


def begin_round(state: State) -> list[Message]:
    floated = [corporation for corporation in state.operating_order() if corporation.floated]
    began = events.OperatingRoundBegan(
        stock_round=state.stock.number,
        number=state.operating_round + 1,
        corporations=[corporation.id for corporation in floated],
        homes=[each.id for each in floated if each.home_reserved and state.spec.homes_at_round_start],
    )
    return [began, *private_income(state)]


def next_turn(state: State) -> list[Message]:
    if waiting := state.still_to_operate():
        return [events.TurnBegan(corporation=waiting[0])]
    return [events.OperatingRoundEnded()]
