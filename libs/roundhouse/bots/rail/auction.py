"""Bidding for privates."""

from roundhouse.bots.rail.position import Position
from roundhouse.view import Move
from roundhouse_rail.components import PRIVATES

_WORTH = {"HB": 30, "SC": 75, "NWR": 110, "TB": 180, "CP": 205}
"""Income, any shares that come with it, and what a corporation will later pay for it."""
_RAISE = 10
_CPR_SHARES = 4
"""Those that must still be bought to float CPR."""


def bid(position: Position) -> Move | None:
    if pars := position.moves("found"):
        affordable = position.player.cash / _CPR_SHARES
        return position.best(pars, lambda move: -abs(move.message.par - affordable))
    move = position.best(position.moves("bid"), lambda move: _bargain(position, move), above=-1)
    if move is None or move.range is None or not _standing_bids(position, move.message.private):
        return move
    return move.at(min(move.range.min + _RAISE, move.range.max, _WORTH[move.message.private]))


def _bargain(position: Position, move: Move) -> float:
    private, price = move.message.private, move.message.price
    bids = _standing_bids(position, private)
    if move.range is not None and position.seat in bids and private != _cheapest(position):
        # The contest will settle it.
        return -1
    committed = [
        one.id
        for one in position.state.privates
        if one.id != private and position.seat in _standing_bids(position, one.id)
    ]
    if private != _cheapest(position) and (committed or position.player.privates):
        # The rest of the cash is for floating a corporation.
        return -1
    return float(_WORTH[private] - price)


def _standing_bids(position: Position, private: str) -> list[int]:
    return [bid.seat for one in position.state.privates if one.id == private for bid in one.bids]


def _cheapest(position: Position) -> str:
    unsold = (one.id for one in position.state.privates if not one.HasField("owner"))
    return min(unsold, key=lambda private: PRIVATES[private].value)
