"""Buying privates from players."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice, Range
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import BuyPrivate
from roundhouse_proto.rail.v1.pieces_pb2 import Offer
from roundhouse_rail import offers
from roundhouse_rail.abilities import ExtraTile, SellerTile
from roundhouse_rail.components import Private
from roundhouse_rail.lookup import private_named
from roundhouse_rail.money import payment
from roundhouse_rail.rules import keeps_open
from roundhouse_rail.state import State
from roundhouse_rail.treasury import treasury_refusal
from roundhouse_rail.turn import operator_to_act, wrong_step


def has_choice(state: State) -> bool:
    """Whether the turn's last step waits: for a purchase, or for a power that can still be used."""
    return any(_affordable(state)) or any(state.unused(state.operator.id, ExtraTile)) or keeps_open(state)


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
    private = private_named(state, move.private)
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
    return purchase(state, offer) if owner == seat else [offers.make(state, offer)]


def purchase(state: State, offer: Offer) -> list[Message]:
    private, seller, price = offer.private, offer.seat, offer.price
    if offer.HasField("buyer_seat"):
        return [
            events.PrivateTraded(seat=offer.buyer_seat, private=private, from_seat=seller, price=price),
            *payment(offer.buyer_seat, seller, price, events.PURPOSE_PRIVATE),
        ]
    grants_tile = isinstance(state.spec.privates[private].ability, SellerTile)
    return [
        events.PrivateBought(corporation=offer.buyer, private=private, seat=seller, price=price),
        *payment(offer.buyer, seller, price, events.PURPOSE_PRIVATE),
        *([events.ExtraTileOffered(seat=seller, private=private)] if grants_tile else []),
    ]


def _affordable(state: State) -> Iterator[Private]:
    for private in map(state.spec.privates.__getitem__, state.privates):
        if private.lowest_price <= state.cash[state.operator.id] and not _sale_refusal(state, private):
            yield private


def _sale_refusal(state: State, private: Private) -> Refusal | None:
    if not state.phase_spec.privates_for_sale:
        phases = ", ".join(phase.id for phase in state.spec.phases.values() if phase.privates_for_sale)
        return Refusal(
            "privates_not_for_sale", "Corporations buy privates only in phases {phases}.", phases=phases
        )
    if not private.for_sale:
        return Refusal("private_for_players", "No corporation may buy {private}.", private=private.id)
    if not isinstance(state.privates.get(private.id), int):
        return Refusal(
            "private_not_with_player",
            "{private} can be bought only while a player owns it.",
            private=private.id,
        )
    return None
