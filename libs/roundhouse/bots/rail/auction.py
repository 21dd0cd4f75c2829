"""Bidding for privates."""

from roundhouse.bots.rail.position import RailPosition
from roundhouse.view import Move
from roundhouse_rail.abilities import BonusShare
from roundhouse_rail.components import PRESIDENT_SHARES

_RAISE = 10
_BONUS_SHARE_PREMIUM = 40


def bid(position: RailPosition) -> Move | None:
    if pars := position.moves("found"):
        # The president's certificate comes with the private, so only the other shares must be bought.
        affordable = position.player.cash / (position.spec.float_percent // 10 - PRESIDENT_SHARES)
        return position.best(pars, lambda move: -abs(move.message.par - affordable))
    move = position.best(position.moves("bid"), lambda move: _surplus(position, move), above=-1)
    if move is None or move.range is None or not _standing_bids(position, move.message.private):
        return move
    limit = min(move.range.min + _RAISE, move.range.max, _value(position, move.message.private))
    return move.at(limit - (limit - move.range.min) % move.range.step)


def _value(position: RailPosition, id: str) -> int:
    """A private's printed value, plus a premium for its income and resale, or for a share that it brings."""
    private = position.spec.privates[id]
    premium = private.income * (2 if private.for_sale else 1)
    return private.value + max(premium, _BONUS_SHARE_PREMIUM * isinstance(private.ability, BonusShare))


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
    return float(_value(position, private) - price)


def _standing_bids(position: RailPosition, private: str) -> list[int]:
    return [bid.seat for one in position.state.privates if one.id == private for bid in one.bids]
