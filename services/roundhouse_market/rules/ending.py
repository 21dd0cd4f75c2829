"""The end of the game, and the score."""

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import VoteToEnd
from roundhouse_proto.rail.v1.pieces_pb2 import ENDING_BANK, ENDING_MANUAL, ENDING_STOCK_MARKET, Ending
from roundhouse_rail.state import State


def game_end(state: State, ending: Ending.ValueType) -> events.GameEnded:
    return events.GameEnded(ending=ending, scores=[state.worth(seat) for seat in range(state.players)])


def between_rounds(state: State) -> list[Message]:
    """After a set of operating rounds, or a price at the top: end the game, or begin a stock round."""
    if state.market_end_reached:
        return [game_end(state, ENDING_STOCK_MARKET)]
    if state.bank_broken:
        return [game_end(state, ENDING_BANK)]
    return [events.StockRoundBegan(number=state.stock.number + 1, seat=state.priority)]


def vote(state: State, seat: int, move: VoteToEnd) -> list[Message]:
    if move.agree and seat in state.votes_to_end:
        raise Refusal("voted_already", "You have already agreed to end the game.")
    if not move.agree and seat not in state.votes_to_end:
        raise Refusal("no_vote", "You have no vote to take back.")
    voted = events.VotedToEnd(seat=seat, agree=move.agree)
    if move.agree and len(state.votes_to_end) + 1 == state.players:
        return [voted, game_end(state, ENDING_MANUAL)]
    return [voted]
