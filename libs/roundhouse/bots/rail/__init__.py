"""The standard bot's strategy for rail titles: rules of thumb for each step, with no search and no memory."""

from collections.abc import Callable
from random import Random

from roundhouse.bots.rail import auction, building, privates, stock, treasury
from roundhouse.bots.rail.position import RailPosition
from roundhouse.view import Move, View
from roundhouse_proto.rail.v1 import view_pb2 as steps

_STRATEGIES: dict[int, Callable[[RailPosition], Move | None]] = {
    steps.STEP_AUCTION: auction.bid,
    steps.STEP_STOCK: lambda position: privates.exchange(position) or stock.trade(position),
    steps.STEP_TRACK: building.lay_track,
    steps.STEP_TOKEN: building.place_token,
    steps.STEP_RUN: lambda position: position.first("run_trains"),
    steps.STEP_DIVIDEND: treasury.declare_dividend,
    steps.STEP_TRAINS: treasury.buy_train,
    steps.STEP_PRIVATES: lambda position: privates.buy(position) or building.lay_extra_tile(position),
    steps.STEP_DISCARD: treasury.discard_train,
    steps.STEP_OFFER: treasury.answer_offer,
}
"""The strategy for each step. A strategy returns None when it sees nothing worth doing.

Every other step, a title's own included, asks for one token or one tile.
"""


def choose(view: View, random: Random) -> Move:
    position = RailPosition(view, random)
    return (
        _STRATEGIES.get(view.state.step, building.place_or_lay)(position)
        or position.first("pass_turn", "finish_building", "finish_buying")
        or view.moves[0]
    )
