"""Corporations buying privates from players."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice, Range
from roundhouse_operations.rules import offers
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import BuyPrivate
from roundhouse_proto.rail.v1.pieces_pb2 import Offer
from roundhouse_rail.components import PRIVATES, Private
from roundhouse_rail.lookup import private_named
from roundhouse_rail.money import payment
from roundhouse_rail.state import State
from roundhouse_rail.treasury import treasury_refusal
from roundhouse_rail.turn import operator_to_act, wrong_step


def has_choice(state: State) -> bool:
    """Whether to ask for a purchase.

    As on 18xx.games, NWR's owner is asked until it has laid the extra tile.
    """
    return any(_affordable(state)) or (
        state.privates.get("NWR") == state.operating and not state.nwr_tile_laid
    )


def purchases(state: State) -> Iterator[Choice]:
    if not operator_to_act(state):
        return
    for private in _affordable(state):
        allowed = range(private.lowest_price, min(private.highest_price, state.cash[state.operator.id]) + 1)
        if prices := offers.open_prices(state, Offer(private=private.id), allowed):
            price = prices[0]
            if state.privates[private.id] == state.operator.president:
                label = Words(
                    "label.buy_private", "Buy {private} for ${price}", private=private.id, price=price
                )
            else:
                label = Words(
                    "label.offer_private", "Offer ${price} for {private}", private=private.id, price=price
                )
            yield Choice(
                BuyPrivate(private=private.id, price=price), label, Range("price", price, prices[-1])
            )


def buy(state: State, seat: int, move: BuyPrivate) -> list[Message]:
    if not operator_to_act(state):
        raise wrong_step(state)
    private = private_named(move.private)
    enforce(_sale_refusal(state, private))
    if not private.lowest_price <= move.price <= private.highest_price:
        raise Refusal(
            "private_price",
            "A corporation pays from ${lowest} to ${highest} for {private}: half to twice its value.",
            lowest=private.lowest_price,
            highest=private.highest_price,
            private=private.id,
        )
    enforce(treasury_refusal(state, move.price))
    owner = int(state.privates[private.id])
    offer = Offer(buyer=state.operator.id, seat=owner, private=private.id, price=move.price)
    return purchase(offer) if owner == seat else [offers.make(state, offer)]


def purchase(offer: Offer) -> list[Message]:
    return [
        events.PrivateBought(
            corporation=offer.buyer, private=offer.private, seat=offer.seat, price=offer.price
        ),
        *payment(offer.buyer, offer.seat, offer.price, events.PURPOSE_PRIVATE),
    ]


def _affordable(state: State) -> Iterator[Private]:
    for private in map(PRIVATES.__getitem__, state.privates):
        if private.lowest_price <= state.cash[state.operator.id] and not _sale_refusal(state, private):
            yield private


def _sale_refusal(state: State, private: Private) -> Refusal | None:
    if not state.phase_spec.privates_for_sale:
        return Refusal("privates_not_for_sale", "Corporations buy privates only in phases 3, 4 and 5.")
    if not private.for_corporations:
        return Refusal("private_for_players", "No corporation may buy {private}.", private=private.id)
    if not isinstance(state.privates.get(private.id), int):
        return Refusal(
            "private_not_with_player",
            "{private} can be bought only while a player owns it.",
            private=private.id,
        )
    return None
