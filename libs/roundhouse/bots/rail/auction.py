"""Bidding for privates."""

from roundhouse.bots.rail.position import RailPosition
from roundhouse.view import Move

_PRIVATE_VALUES = {"HB": 30, "SC": 75, "NWR": 110, "TB": 180, "CP": 205}
"""The value of each private: its income, any shares that come with it, and its resale to a corporation."""
_RAISE = 10
_CPR_SHARES = 4
"""The shares that must be bought, beyond the president's certificate, to float CPR."""


def bid(position: RailPosition) -> Move | None:
    if pars := position.moves("found"):
        affordable = position.player.cash / _CPR_SHARES
        return position.best(pars, lambda move: -abs(move.message.par - affordable))
    move = position.best(position.moves("bid"), lambda move: _surplus(position, move), above=-1)
    if move is None or move.range is None or not _standing_bids(position, move.message.private):
        return move
    return move.at(min(move.range.min + _RAISE, move.range.max, _PRIVATE_VALUES[move.message.private]))


def _surplus(position: RailPosition, move: Move) -> float:
    private, price = move.message.private, move.message.price
    bids = _standing_bids(position, private)
    if move.range is not None and position.seat in bids and private != position.state.auction.cheapest:
        # The seat has a bid on this private already, and can raise it in the contest.
        return -1
    committed = [
        one.id
        for one in position.state.privates
        if one.id != private and position.seat in _standing_bids(position, one.id)
    ]
    if private != position.state.auction.cheapest and (committed or position.player.privates):
        # The rest of the cash is for floating a corporation.
        return -1
    return float(_PRIVATE_VALUES[private] - price)


def _standing_bids(position: RailPosition, private: str) -> list[int]:
    return [bid.seat for one in position.state.privates if one.id == private for bid in one.bids]
