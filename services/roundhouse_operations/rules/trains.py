"""Buying, trading in and discarding trains."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice
from roundhouse_operations.rules import depot
from roundhouse_operations.rules.train_prices import (
    check_second_hand,
    ownership_refusal,
    president_refusal,
    second_hand_choices,
)
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import BuyTrain, DiscardTrain
from roundhouse_proto.rail.v1.pieces_pb2 import Offer
from roundhouse_rail import offers
from roundhouse_rail.closures import closed_by_train
from roundhouse_rail.components import Train
from roundhouse_rail.connectivity import nearest_stops
from roundhouse_rail.lookup import corporation_named, train_named
from roundhouse_rail.money import BANK, Holder, payment
from roundhouse_rail.state import Corporation, State
from roundhouse_rail.treasury import treasury_refusal


def react(state: State) -> list[Message]:
    """Record if a train must be bought and if the president may help, or end a step with no choice.

    Nothing else decides either question: the refusals, the emergency sales and the view read this event.
    """
    corporation = state.operator
    reachable = [] if corporation.trains else list(nearest_stops(state.layout, corporation.token_owner))
    if not reachable and not treasury_has_choice(state):
        return [events.TrainsFinished(corporation=corporation.id)]
    return [
        events.PurchaseAwaited(
            corporation=corporation.id,
            must_buy=any(stop.counts for stop in reachable),
            emergency_price=depot.cheapest_price(state) if reachable else 0,
        )
    ]


def treasury_has_choice(state: State) -> bool:
    """Whether the treasury alone could pay for some train."""
    cash = state.cash[state.operator.id]
    for_sale = cash >= depot.cheapest_price(state) or (cash > 0 and any(c.trains for c in _others(state)))
    return (for_sale and not _limit_refusal(state)) or any(_trade_ins(state))


def purchases(state: State) -> Iterator[Choice]:
    if not _limit_refusal(state):
        for train in depot.on_sale(state):
            if not _bank_refusal(state, train):
                label = Words(
                    "label.buy_train",
                    "Buy a {train}-train from the bank for ${price}",
                    train=train.id,
                    price=train.price,
                )
                yield Choice(BuyTrain(train=train.id, price=train.price), label)
        for train in depot.in_pool(state):
            if not _bank_refusal(state, train):
                label = Words(
                    "label.buy_pool_train",
                    "Buy a {train}-train from the pool for ${price}",
                    train=train.id,
                    price=train.price,
                )
                yield Choice(BuyTrain(train=train.id, price=train.price, from_pool=True), label)
        for seller in _others(state):
            yield from second_hand_choices(state, seller)
    yield from _trade_ins(state)


def buy(state: State, seat: int, move: BuyTrain) -> list[Message]:
    train = train_named(state, move.train)
    if move.from_pool and (move.seller or move.trade_in or train not in depot.in_pool(state)):
        raise Refusal(
            "train_not_in_pool", "The pool has no {train}-train to sell on those terms.", train=train.id
        )
    if move.trade_in:
        enforce(_trade_in_refusal(state, train, train_named(state, move.trade_in), move.seller))
        _require_price(move, train.price - state.spec.trains[move.trade_in].trade_in)
        old = _given_up(state, state.operator, move.trade_in, events.LOSS_TRADED_IN)
        return [
            old,
            *purchase(state, train.id, BANK, move.price),
            *depot.effects(state, train, move.trade_in),
        ]
    enforce(_limit_refusal(state))
    if move.from_pool:
        enforce(_bank_refusal(state, train))
        _require_price(move, train.price)
        return purchase(state, train.id, BANK, move.price, from_pool=True)
    if not move.seller:
        enforce(_depot_refusal(state, train) or _bank_refusal(state, train))
        _require_price(move, train.price)
        return [*purchase(state, train.id, BANK, move.price), *depot.effects(state, train, "")]
    seller = corporation_named(state, move.seller)
    check_second_hand(state, seller, train, move.price)
    if seller.president == seat:
        return purchase(state, train.id, seller.id, move.price)
    offer = Offer(
        buyer=state.operator.id,
        seat=state.president(seller.id),
        train=train.id,
        seller=seller.id,
        price=move.price,
    )
    return [offers.make(state, offer)]


def purchase(state: State, train: str, seller: str, price: int, from_pool: bool = False) -> list[Message]:
    """The events of a purchase. The treasury pays what it can, and the president the rest."""
    buyer = state.operator.id
    president: Holder = state.president(buyer)
    return [
        events.TrainBought(
            corporation=buyer,
            train=train,
            seller="" if seller == BANK else seller,
            price=price,
            from_pool=from_pool,
            closes=closed_by_train(state, buyer),
        ),
        *payment(president, buyer, state.president_contribution(price), events.PURPOSE_EMERGENCY),
        *payment(buyer, seller, price, events.PURPOSE_TRAIN),
    ]


def finish(state: State) -> list[Message]:
    if state.turn.must_buy:
        raise Refusal(
            "must_buy_train",
            "{corporation} has a route and no train, so it must buy one.",
            corporation=state.operator.id,
        )
    return [events.TrainsFinished(corporation=state.operator.id)]


def discards(corporation: Corporation) -> Iterator[Choice]:
    for train in dict.fromkeys(corporation.trains):
        label = Words(
            "label.discard",
            "Discard a {train}-train of {corporation}",
            train=train,
            corporation=corporation.id,
        )
        yield Choice(DiscardTrain(train=train), label)


def discard(state: State, corporation: Corporation, move: DiscardTrain) -> list[Message]:
    enforce(ownership_refusal(corporation, train_named(state, move.train)))
    return [_given_up(state, corporation, move.train, events.LOSS_DISCARDED)]


def _given_up(state: State, corporation: Corporation, train: str, loss: events.Loss.ValueType) -> Message:
    to_pool = state.spec.discards_go_to_pool
    return events.TrainGivenUp(corporation=corporation.id, train=train, loss=loss, to_pool=to_pool)


def _others(state: State) -> Iterator[Corporation]:
    return (corporation for corporation in state.corporations.values() if corporation.id != state.operating)


def _limit_refusal(state: State) -> Refusal | None:
    if len(state.operator.trains) >= (limit := state.phase_spec.train_limit):
        return Refusal(
            "train_limit",
            "{corporation} is at the limit of {limit} trains.",
            corporation=state.operator.id,
            limit=limit,
        )
    return None


def _depot_refusal(state: State, train: Train) -> Refusal | None:
    if train not in (on_sale := depot.on_sale(state)):
        return Refusal(
            "train_not_on_sale",
            "The bank sells its trains in order, and the next is a {train}.",
            train=on_sale[0].id,
        )
    return None


def _bank_refusal(state: State, train: Train) -> Refusal | None:
    short = treasury_refusal(state, train.price)
    if not short or not state.turn.emergency_price:
        return short
    if train.price > state.turn.emergency_price:
        return Refusal(
            "not_cheapest_train", "Of the bank's trains, the president may help to buy only the cheapest."
        )
    return president_refusal(state, train.price)


def _require_price(move: BuyTrain, price: int) -> None:
    if move.price != price:
        raise Refusal("bank_price", "The bank asks exactly ${price} for that train.", price=price)


def _trade_ins(state: State) -> Iterator[Choice]:
    new = state.spec.last_train
    if new in depot.on_sale(state):
        for old in map(state.spec.trains.__getitem__, dict.fromkeys(state.operator.trains)):
            if not _trade_in_refusal(state, new, old, seller=""):
                price = new.price - old.trade_in
                label = _trade_in_label(old, new, price)
                yield Choice(BuyTrain(train=new.id, price=price, trade_in=old.id), label)


def _trade_in_label(old: Train, new: Train, price: int) -> Words:
    if new.id == "D":
        return Words(
            "label.trade_in", "Trade in a {train}-train for a diesel, for ${price}", train=old.id, price=price
        )
    return Words(
        "label.trade_in_for",
        "Trade in a {train}-train for a new {new}-train, for ${price}",
        train=old.id,
        new=new.id,
        price=price,
    )


def _trade_in_refusal(state: State, train: Train, old: Train, seller: str) -> Refusal | None:
    if seller or train is not state.spec.last_train or not old.trade_in:
        return Refusal(
            "no_trade_in", "The bank takes no {old}-train in part payment for that train.", old=old.id
        )
    return (
        _depot_refusal(state, train)
        or ownership_refusal(state.operator, old)
        or treasury_refusal(state, train.price - old.trade_in)
    )
