"""Chooses how a corporation uses its money: dividends, trains and answers to offers."""

from roundhouse.bots.rail import privates, solvency
from roundhouse.bots.rail.position import RailPosition
from roundhouse.bots.rail.stock import least_valuable_sale
from roundhouse.view import Move
from roundhouse_proto.rail.v1.moves_pb2 import BuyTrain
from roundhouse_rail.components import Train

_MAX_FIRST_TRAINS, _MAX_TRAINS = 2, 3
"""A corporation buys a train of the first type, or of any other, while it has fewer trains than this."""
_PRICE_PER_WITHHELD_RUN, _MAX_WITHHELD_RUNS = 110, 5
"""A dearer train is worth withholding more runs for, up to a limit."""
_MIN_RUNS_TO_SAVE = 3
"""With fewer runs than this to come, revenue is paid out and not saved."""


def declare_dividend(position: RailPosition) -> Move | None:
    pay_out = not _saves_for_train(position)
    return next((m for m in position.moves("declare_dividend") if m.message.pay_out == pay_out), None)


def _saves_for_train(position: RailPosition) -> bool:
    """Whether to withhold: the president could not pay for the next train, or a few runs would."""
    corporation = position.operator
    if position.runs_left < _MIN_RUNS_TO_SAVE:
        return False
    if (
        not position.in_first_phase
        and solvency.lacking(position, corporation)
        and solvency.margin(position, position.seat) < 0
    ):
        return True
    if not position.shortfall(corporation):
        return False
    price = position.next_train.price
    if position.next_train.train == position.spec.last_train.id:
        price -= max((position.spec.trains[train].trade_in for train in corporation.trains), default=0)
    runs = min(position.next_train.price // _PRICE_PER_WITHHELD_RUN, _MAX_WITHHELD_RUNS)
    return 0 < price - corporation.cash <= runs * corporation.revenue


def buy_train(position: RailPosition) -> Move | None:
    if not position.moves("finish_buying"):
        return _forced_purchase(position)
    if train := _from_bank(position):
        # The train may close the privates, and leaves less to pay for one.
        return privates.exchange(position) or train
    return _transfer_cash_by_train(position) or privates.buy(position) or privates.exchange(position)


def _from_bank(position: RailPosition) -> Move | None:
    """The dearest train that the treasury can pay for and has use for, with the cheapest trade-in."""
    trains = position.spec.trains

    def score(move: Move) -> float:
        buy = move.message
        if buy.seller or buy.price > position.operator.cash or not _wants(position, buy):
            return 0
        return trains[buy.train].price + (1 / trains[buy.trade_in].price if buy.trade_in else 0)

    return position.best(position.moves("buy_train"), score, above=0)


def _wants(position: RailPosition, buy: BuyTrain) -> bool:
    spec, held = position.spec, position.operator.trains
    if not held:
        return True
    train = spec.trains[buy.train]
    first_of_last = train is spec.last_train and position.state.phase != train.id
    if first_of_last and solvency.rival_bankruptcy_would_lose(position):
        return False
    if buy.trade_in:
        return True
    most = _MAX_FIRST_TRAINS if train.id == next(iter(spec.trains)) else _MAX_TRAINS
    if len(held) >= min(most, spec.phases[train.id].train_limit):
        return False
    if buy.from_pool and position.rusts_soon(train.id):
        return False
    as_good = sum(spec.trains[each].price >= train.price for each in held)
    return not as_good or position.in_first_phase or _wants_another(position, train, as_good)


def _wants_another(position: RailPosition, train: Train, as_good: int) -> bool:
    """Whether to buy a train that is no better than some that the corporation has."""
    corporation = position.operator
    if position.rusting_has_begun and as_good >= position.evaluator(corporation.id).departures():
        return False
    if train.rusted_by and not position.has_permanent_train(corporation):
        left = corporation.cash - train.price + solvency.margin(position, position.seat)
        if left + solvency.lacking(position, corporation) < position.spec.trains[train.rusted_by].price:
            return False
    return not solvency.rival_bankruptcy_would_lose(position)


def _from_own_corporations(position: RailPosition, keeping: int) -> list[Move]:
    """Purchases from the president's other corporations that keep `keeping` trains, the oldest first."""
    sellers = {one.id for one in position.own if len(one.trains) > keeping}
    moves = [move for move in position.moves("buy_train") if move.message.seller in sellers]
    return sorted(moves, key=lambda move: position.spec.trains[move.message.train].price)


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
    return position.best(
        position.moves("discard_train"), lambda move: -position.spec.trains[move.message.train].price
    )


def answer_offer(position: RailPosition) -> Move | None:
    offer = position.state.offer
    if offer.private:
        accept = offer.price >= privates.asking_price(position, offer.private)
    else:
        seller, price = position.corporations[offer.seller], position.spec.trains[offer.train].price
        if position.rusts_soon(offer.train):
            accept = offer.price >= (price if len(seller.trains) > 1 else position.next_train.price)
        else:
            accept = len(seller.trains) > 1 and offer.price >= max(1.5 * price, position.next_train.price)
    return next(move for move in position.moves("answer_offer") if move.message.accept == accept)
