"""Estimates whether a president could pay for the trains that their corporations will be forced to buy."""

from roundhouse.bots.rail.position import RailPosition
from roundhouse_proto.rail.v1.view_pb2 import Corporation
from roundhouse_rail.components import PRESIDENT_SHARES

_SAVING_HORIZON = 9
"""A train is worth saving to replace once at most this many are ahead of the one that rusts it."""
_SALE_DISCOUNT = 0.9
"""Shares fetch less in an emergency, since each sale lowers the price."""


def margin(position: RailPosition, seat: int) -> float:
    """What the seat would have left after paying for every train that is due. It may be negative."""
    player = position.state.players[seat]
    presided = [one for one in position.corporations.values() if one.floated and one.president == seat]
    saleable = sum(_saleable(position, seat, one) * one.cell.price for one in position.corporations.values())
    return player.cash + _SALE_DISCOUNT * saleable - sum(lacking(position, one) for one in presided)


def _saleable(position: RailPosition, seat: int, corporation: Corporation) -> int:
    """How many shares the pool would take, without the seat losing a presidency."""
    holdings = [
        sum(held.percent for held in player.shares if held.corporation == corporation.id) // 10
        for player in position.state.players
    ]
    spare = holdings.pop(seat)
    if corporation.founded and corporation.president == seat:
        spare -= max(PRESIDENT_SHARES, *holdings)
    return min(spare, (position.spec.pool_limit_percent - corporation.pool_percent) // 10)


def lacking(position: RailPosition, corporation: Corporation) -> int:
    """What the treasury lacks for a permanent train, once that is worth saving for."""
    if shortfall := position.shortfall(corporation):
        return shortfall
    trains = position.spec.trains
    successors = [trains[train].rusted_by for train in corporation.trains]
    if not all(train and position.trains_before(train) <= _SAVING_HORIZON for train in successors):
        return 0
    dearest = max(train.price for train in trains.values() if train.copies)
    price = min(dearest, max((trains[train].price for train in successors if train), default=0))
    return max(0, price - corporation.cash)


def rival_bankruptcy_would_lose(position: RailPosition) -> bool:
    """Whether a rival is near a bankruptcy, which would end the game while the seat is not ahead."""
    players = position.state.players
    behind = any(player.worth > position.player.worth for player in players)
    return behind and any(margin(position, seat) < 0 for seat in range(len(players)) if seat != position.seat)
