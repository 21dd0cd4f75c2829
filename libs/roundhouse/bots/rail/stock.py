"""Chooses a stock turn's move: sell a liability, float or found a corporation, or buy the best share."""

from roundhouse.bots.rail.position import RailPosition
from roundhouse.view import Move
from roundhouse_proto.rail.v1.view_pb2 import Corporation
from roundhouse_rail.components import PRESIDENT_SHARES, SHARES
from roundhouse_rail.hooks import first

_HORIZON_ROUNDS = 5
"""The operating rounds over which a share is judged."""
_PRICE_RISE = 10
"""Roughly what a dividend adds to a share's price."""


def trade(position: RailPosition) -> Move | None:
    if not position.moves("pass_turn"):
        return least_valuable_sale(position)
    return _sell_liability(position) or _float_own(position) or _found(position) or _invest(position)


def least_valuable_sale(position: RailPosition) -> Move | None:
    """The sale that loses least: as few shares as possible, and from the bot's own corporations last."""

    def loss(move: Move) -> float:
        corporation = position.corporations[move.message.corporation]
        return float(
            move.message.shares * (1000 + _expected_return(position, corporation))
            + 500 * position.presides(corporation)
        )

    return position.best(position.moves("sell_shares"), lambda move: -loss(move))


def _expected_return(position: RailPosition, corporation: Corporation) -> float:
    """The dividends and the rise in price to be expected of a share."""
    rounds = min(position.runs_left, _HORIZON_ROUNDS)
    if not corporation.floated:
        return rounds * _PRICE_RISE
    train_revenue = sum(
        25 * (position.spec.trains[train].stops or 10) * (0.5 if position.rusts_soon(train) else 1)
        for train in corporation.trains
    )
    revenue = (corporation.revenue + train_revenue) / 2 if train_revenue else corporation.cash / 10
    return rounds * (revenue / SHARES + (0 if position.shortfall(corporation) else _PRICE_RISE))


def _is_liability(position: RailPosition, corporation: Corporation) -> bool:
    """Whether the president could dump this trainless corporation on a holder of two shares."""
    return (
        not position.presides(corporation) and not corporation.trains and position.shortfall(corporation) > 0
    )


def _sell_liability(position: RailPosition) -> Move | None:
    for move in position.moves("sell_shares"):
        corporation = position.corporations[move.message.corporation]
        if _is_liability(position, corporation) and position.shares(corporation) - move.message.shares == 1:
            return move
    return None


def _shares_to_float(corporation: Corporation) -> int:
    return corporation.percent_to_float // 10


def _float_own(position: RailPosition) -> Move | None:
    for corporation in position.own:
        if corporation.floated:
            continue
        for move in position.moves("buy_share"):
            if move.message.corporation == corporation.id and not move.message.from_pool:
                return move
        cost = _shares_to_float(corporation) * corporation.par
        if position.player.cash < corporation.par and cost <= _liquid_assets(position):
            return _raise_cash(position)
    return None


def _sales_of_investments(position: RailPosition) -> list[Move]:
    """The sales of shares in other players' corporations."""
    sales = position.moves("sell_shares")
    return [move for move in sales if not position.presides(position.corporations[move.message.corporation])]


def _liquid_assets(position: RailPosition) -> int:
    """The seat's cash, plus the proceeds of selling all its shares in other players' corporations."""
    largest: dict[str, int] = {}
    for sale in _sales_of_investments(position):
        corporation = position.corporations[sale.message.corporation]
        proceeds = sale.message.shares * corporation.cell.price
        largest[corporation.id] = max(largest.get(corporation.id, 0), proceeds)
    return position.player.cash + sum(largest.values())


def _raise_cash(position: RailPosition) -> Move | None:
    def score(sale: Move) -> float:
        corporation = position.corporations[sale.message.corporation]
        return float(
            sale.message.shares - 100 * _expected_return(position, corporation) / corporation.cell.price
        )

    return position.best(_sales_of_investments(position), score)


def _found(position: RailPosition) -> Move | None:
    """Found a corporation at the highest par at which the seat can float it."""
    if position.runs_left < 4 or any(not corporation.floated for corporation in position.own):
        return None
    room = position.player.certificate_limit - position.player.certificates
    room += len(_sales_of_investments(position))
    # Once the cheap trains are going, a small treasury would leave its president to pay for the next.
    lowest_par = max(position.spec.board.market.pars) * (
        0 if position.in_first_phase else 0.9 if position.own else 0.75
    )
    funds = _liquid_assets(position) + _help_expected(position)

    def score(move: Move) -> float:
        corporation, par = position.corporations[move.message.corporation], move.message.par
        cost = _shares_to_float(corporation) * par
        if (certificate := first(position.spec.hooks.founding_cost, corporation.id, par)) is not None:
            cost += certificate - PRESIDENT_SHARES * par
        if par < lowest_par or cost > funds or room < _shares_to_float(corporation) - 1:
            return 0
        return float(par + _home_value(position, corporation) / 10)

    return position.best(position.moves("found"), score, above=0)


def _home_value(position: RailPosition, corporation: Corporation) -> float:
    charter, evaluator = position.spec.corporations[corporation.id], position.evaluator(corporation.id)
    if charter.stations_are:
        return evaluator.worth(position.layout) / 4
    homes = [charter.home] if charter.home else position.spec.board.city_hexes
    return max(map(evaluator.prospects, homes)) + 5 * len(charter.station_prices)


def _help_expected(position: RailPosition) -> int:
    """The cash that other players may put into the seat's first corporation, after floating their own."""
    if position.own:
        return 0
    waiting = [one for one in position.corporations.values() if one.founded and not one.floated]
    spare = sum(player.cash for player in position.state.players) - position.player.cash
    spare -= sum(_shares_to_float(one) * one.par for one in waiting)
    return max(0, min(spare // 4, position.player.cash // 2))


def _invest(position: RailPosition) -> Move | None:
    # Cash is kept for a train that is needed now, or that one purchase by a rival would make needed.
    imminent = position.next_train.train
    reserve = sum(
        position.shortfall(one)
        for one in position.own
        if all(position.spec.trains[train].rusted_by == imminent for train in one.trains)
    )

    def gain(move: Move) -> float:
        corporation = position.corporations[move.message.corporation]
        cost = corporation.cell.price if move.message.from_pool else corporation.par
        if cost > position.player.cash - reserve:
            return 0
        if _is_liability(position, corporation) and position.shares(corporation) + 1 >= PRESIDENT_SHARES:
            return 0
        if not corporation.floated:
            return 0 if move.message.from_pool else _worth_floating(position, corporation)
        weight = 1.2 if position.presides(corporation) else 1
        return weight * (_expected_return(position, corporation) + corporation.cell.price - cost) / cost

    return position.best(position.moves("buy_share"), gain, above=0)


def _worth_floating(position: RailPosition, corporation: Corporation) -> float:
    """The score of an unfloated corporation's share: higher near floating, and 0 if players lack the cash."""
    buyers = sum(player.cash // corporation.par for player in position.state.players)
    return 1 + 1 / _shares_to_float(corporation) if buyers >= _shares_to_float(corporation) else 0
