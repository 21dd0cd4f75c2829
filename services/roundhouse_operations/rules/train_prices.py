"""What a corporation may pay for another's train, and how far its president can help with any."""

from collections.abc import Iterator

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice, Range
from roundhouse_proto.rail.v1.moves_pb2 import BuyTrain
from roundhouse_proto.rail.v1.pieces_pb2 import Offer
from roundhouse_rail import offers
from roundhouse_rail.components import Train
from roundhouse_rail.state import Corporation, State
from roundhouse_rail.treasury import treasury_refusal


def second_hand_choices(state: State, seller: Corporation) -> Iterator[Choice]:
    for train in dict.fromkeys(seller.trains):
        wanted = Offer(train=train, seller=seller.id)
        if prices := offers.open_prices(state, wanted, _prices(state, state.spec.trains[train])):
            price = prices[0]
            if seller.president == state.operator.president:
                label = Words(
                    "label.buy_second_hand",
                    "Buy a {train}-train from {seller} for ${price}",
                    train=train,
                    seller=seller.id,
                    price=price,
                )
            else:
                label = Words(
                    "label.offer_train",
                    "Offer {seller} ${price} for a {train}-train",
                    train=train,
                    seller=seller.id,
                    price=price,
                )
            yield Choice(
                BuyTrain(train=train, seller=seller.id, price=price), label, Range("price", price, prices[-1])
            )


def check_second_hand(state: State, seller: Corporation, train: Train, price: int) -> None:
    if seller is state.operator:
        raise Refusal("own_train", "A corporation cannot buy its own train.")
    enforce(ownership_refusal(seller, train))
    prices = _prices(state, train)
    if not state.spec.president_helps_second_hand and state.turn.last_sale_price:
        raise Refusal(
            "sale_is_for_the_bank", "After an emergency sale, only the bank's cheapest train may be bought."
        )
    if price < 1:
        raise Refusal("train_for_nothing", "Another corporation's train costs at least $1.")
    if price < prices.start:
        raise Refusal(
            "sale_not_needed",
            "After your sale of shares the train must cost at least ${price}, or the sale was not needed.",
            price=prices.start,
        )
    if price in prices:
        return
    if not state.turn.emergency_price or not state.spec.president_helps_second_hand:
        enforce(treasury_refusal(state, price))
    if price > train.price:
        raise Refusal(
            "above_printed_price",
            "With the president's money, that train costs at most its printed ${price}.",
            price=train.price,
        )
    enforce(president_refusal(state, price))


def ownership_refusal(corporation: Corporation, train: Train) -> Refusal | None:
    if train.id not in corporation.trains:
        return Refusal(
            "train_not_owned",
            "{corporation} has no {train}-train.",
            corporation=corporation.id,
            train=train.id,
        )
    return None


def president_refusal(state: State, price: int) -> Refusal | None:
    if (missing := price - state.emergency_funds) > 0:
        return Refusal(
            "president_short",
            "The treasury and the president together are ${missing} short.",
            missing=missing,
        )
    return None


def min_price(state: State, train: Train) -> int:
    """The lowest price for another corporation's train, which an emergency sale raises above $1.

    Without this minimum a president could raise more than a train needs, and keep the rest. It applies for
    the whole step, even once the corporation has a train.
    """
    turn = state.turn
    if not turn.last_sale_price or train.price <= state.cash[state.operator.id]:
        return 1
    if turn.earlier_rules and not turn.emergency_price:
        return 1
    return max(1, state.emergency_funds - turn.last_sale_price + 1)


def _prices(state: State, train: Train) -> range:
    treasury = state.cash[state.operator.id]
    if not state.spec.president_helps_second_hand:
        return range(0) if state.turn.last_sale_price else range(1, treasury + 1)
    helped = state.turn.emergency_price and train.price > treasury
    highest = min(train.price, state.emergency_funds) if helped else treasury
    return range(min_price(state, train), highest + 1)
