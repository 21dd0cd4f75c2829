"""Estimates whether a president could pay for the trains that their corporations will be forced to buy."""

from roundhouse.bots.rail.position import RailPosition
from roundhouse_proto.rail.v1.view_pb2 import Corporation
from roundhouse_rail.components import PRESIDENT_SHARES

_SAVING_HORIZON = 9
"""A train is worth saving to replace once at most this many are ahead of the one that rusts it."""
_SALE_DISCOUNT = 0.8
"""Shares fetch less in an emergency, since prices fall and the pool fills."""


def margin(position: RailPosition, seat: int) -> float:
    """What the seat would have left after paying for every train that is due. It may be negative."""
    player = position.state.players[seat]
    presided = [one for one in position.corporations.values() if one.floated and one.president == seat]
    shares = {held.corporation: held.percent // 10 for held in player.shares}
    for corporation in presided:
        shares[corporation.id] -= PRESIDENT_SHARES
    saleable = sum(count * position.corporations[id].cell.price for id, count in shares.items())
    return player.cash + _SALE_DISCOUNT * saleable - sum(lacking(position, one) for one in presided)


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
