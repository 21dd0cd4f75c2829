"""Chooses how a corporation uses its money: dividends, trains, privates and answers to offers."""

from roundhouse.bots.rail.position import RailPosition
from roundhouse.bots.rail.stock import least_valuable_sale
from roundhouse.view import Move
from roundhouse_rail.components import PRIVATES, TRAINS

_MAX_TRAINS = {"2": 2, "3": 3, "4": 3, "5": 3, "6": 2, "D": 2}
"""A corporation buys a train of this type while it has fewer trains than this."""
_MAX_WITHHELD_RUNS = {"3": 1, "4": 2, "5": 4, "6": 5, "D": 4}
"""The most runs that a corporation will withhold for a train of this type."""
_MIN_RUNS_TO_SAVE = 3
"""With fewer runs than this to come, revenue is paid out and not saved."""


def declare_dividend(position: RailPosition) -> Move | None:
    pay_out = not _saves_for_train(position)
    return next((m for m in position.moves("declare_dividend") if m.message.pay_out == pay_out), None)


def _saves_for_train(position: RailPosition) -> bool:
    """Whether to withhold: all the trains rust soon, and a few runs would pay for a better one."""
    corporation = position.operator
    if position.runs_left < _MIN_RUNS_TO_SAVE or not position.shortfall(corporation):
        return False
    price = position.next_train.price
    if position.next_train.train == "D":
        price -= max((TRAINS[train].trade_in for train in corporation.trains), default=0)
    runs = _MAX_WITHHELD_RUNS.get(position.next_train.train, 0)
    return 0 < price - corporation.cash <= runs * corporation.revenue


def buy_train(position: RailPosition) -> Move | None:
    if not position.moves("finish_buying"):
        return _forced_purchase(position)
    return _from_bank(position) or _transfer_cash_by_train(position) or buy_private(position)


def _from_bank(position: RailPosition) -> Move | None:
    corporation = position.operator

    def score(move: Move) -> float:
        buy = move.message
        if buy.seller or buy.price > corporation.cash:
            return 0
        if buy.trade_in:
            return TRAINS["D"].price - int(buy.trade_in) / 10
        if len(corporation.trains) >= _MAX_TRAINS[buy.train]:
            return 0
        return float(buy.price)

    return position.best(position.moves("buy_train"), score, above=0)


def _from_own_corporations(position: RailPosition, keeping: int) -> list[Move]:
    """Purchases from the president's other corporations that keep `keeping` trains, the oldest first."""
    sellers = {one.id for one in position.own if len(one.trains) > keeping}
    moves = [move for move in position.moves("buy_train") if move.message.seller in sellers]
    return sorted(moves, key=lambda move: TRAINS[move.message.train].price)


def _transfer_cash_by_train(position: RailPosition) -> Move | None:
    """Buy a spare train from another of the president's corporations, for what that lacks for a new one."""
    for move in _from_own_corporations(position, keeping=1):
        lacking = position.next_train.price - position.corporations[move.message.seller].cash
        if move.range and move.range.min <= lacking <= min(move.range.max, position.operator.cash):
            return move.at(lacking)
    return None


def _forced_purchase(position: RailPosition) -> Move | None:
    if move := _from_bank(position) or _transfer_cash_by_train(position):
        return move
    bank = [move for move in position.moves("buy_train") if not move.message.seller]
    if choices := bank or _from_own_corporations(position, keeping=1):
        return choices[0]
    if bankruptcy := position.first("declare_bankruptcy"):
        return _buy_own_last_train(position) or bankruptcy
    return least_valuable_sale(position)


def _buy_own_last_train(position: RailPosition) -> Move | None:
    """Buy the last train of the president's other corporation, to gather the cash for a new one there."""
    move = next(iter(_from_own_corporations(position, keeping=0)), None)
    if move is None or move.range is None:
        return move
    return move.at(max(move.range.min, min(position.operator.cash, move.range.max)))


def discard_train(position: RailPosition) -> Move | None:
    return position.best(position.moves("discard_train"), lambda move: -TRAINS[move.message.train].price)


def buy_private(position: RailPosition) -> Move | None:
    """Buy one of the president's own privates at the highest price. The SC private is kept to found SC."""
    if not position.operator.trains:
        return None
    for move in position.moves("buy_private"):
        private = PRIVATES[move.message.private]
        if private.id not in position.player.privates or private.id == "SC" or move.range is None:
            continue
        closing = position.state.phase != "3"
        if closing or move.range.max >= 1.5 * private.value:
            return move.at(move.range.max)
    return None


def answer_offer(position: RailPosition) -> Move | None:
    offer = position.state.offer
    if offer.private:
        accept = offer.price >= 1.5 * PRIVATES[offer.private].value
    else:
        seller, price = position.corporations[offer.seller], TRAINS[offer.train].price
        if position.rusts_soon(offer.train):
            accept = offer.price >= (price if len(seller.trains) > 1 else position.next_train.price)
        else:
            accept = len(seller.trains) > 1 and offer.price >= max(1.5 * price, position.next_train.price)
    return next(move for move in position.moves("answer_offer") if move.message.accept == accept)
