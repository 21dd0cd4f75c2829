"""The market service's `Rules`, which pass each call to the module for the current step."""

from collections.abc import Iterable

from google.protobuf.message import Message

from roundhouse_kernel.rules import Choice
from roundhouse_market.rules import auction, dividend, emergency, ending, exchanges, stock_round
from roundhouse_proto.rail.v1.events_pb2 import PrivateClosed
from roundhouse_proto.rail.v1.moves_pb2 import ExchangePrivate, VoteToEnd
from roundhouse_rail.rules import service_rules
from roundhouse_rail.spec import MARKET
from roundhouse_rail.state import State, Step
from roundhouse_rail.turn import current_step, wrong_step


def moves(state: State, seat: int) -> Iterable[Choice]:
    match current_step(state):
        case Step.AUCTION:
            return auction.moves(state, seat)
        case Step.STOCK:
            return stock_round.moves(state, seat)
        case Step.DIVIDEND:
            return dividend.moves(state, seat)
        case Step.TRAINS:
            return emergency.moves(state, seat)
    return ()


def decide(state: State, seat: int, move: Message) -> list[Message]:
    if isinstance(move, VoteToEnd):
        return ending.vote(state, seat, move)
    if isinstance(move, ExchangePrivate):
        return exchanges.decide(state, seat, move)
    match current_step(state):
        case Step.AUCTION:
            return auction.decide(state, seat, move)
        case Step.STOCK:
            return stock_round.decide(state, seat, move)
        case Step.DIVIDEND:
            return dividend.decide(state, seat, move)
        case Step.TRAINS:
            return emergency.decide(state, seat, move)
    raise wrong_step(state)


def react(state: State) -> list[Message]:
    match current_step(state):
        case Step.AUCTION:
            return auction.react(state)
        case Step.STOCK:
            return stock_round.react(state)
        case Step.DIVIDEND:
            return dividend.withhold(state)  # With no revenue, there is no choice.
        case Step.CLOSURES:
            return [PrivateClosed(private=private) for private in state.closures]
    return ending.between_rounds(state)


RULES = service_rules(MARKET, moves, decide, react, exchanges.moves)
