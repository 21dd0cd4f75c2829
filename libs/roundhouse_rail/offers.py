"""Offers to buy a train or private from another seat, which must consent."""

from collections.abc import Iterator

from roundhouse_kernel.messages import Refusal, Who, Words
from roundhouse_kernel.rules import Choice
from roundhouse_proto.rail.v1.events_pb2 import OfferMade
from roundhouse_proto.rail.v1.moves_pb2 import AnswerOffer
from roundhouse_proto.rail.v1.pieces_pb2 import Offer
from roundhouse_rail.state import State

MAX_OFFERS = 3
"""The most offers for one train or private in one turn, so that nobody can stall a game with offers."""


def open_prices(state: State, wanted: Offer, allowed: range) -> range:
    """The prices in `allowed` that may still be offered: those above every declined offer."""
    declined = _declined(state, wanted)
    if len(declined) >= MAX_OFFERS:
        return range(0)
    return range(max(allowed.start, max(declined, default=0) + 1), allowed.stop)


def make(state: State, offer: Offer) -> OfferMade:
    declined = _declined(state, offer)
    if len(declined) >= MAX_OFFERS:
        raise Refusal(
            "offers_used_up", "{count} offers for that have been declined this turn.", count=MAX_OFFERS
        )
    if declined and offer.price <= max(declined):
        raise Refusal(
            "offer_not_higher", "${price} was declined, so a new offer must be higher.", price=max(declined)
        )
    return OfferMade(offer=offer)


def answers(offer: Offer) -> Iterator[Choice]:
    if offer.HasField("buyer_seat"):
        accept = Words(
            "label.sell_private_to_player",
            "Sell {private} to {player} for ${price}",
            private=offer.private,
            player=Who(offer.buyer_seat),
            price=offer.price,
        )
    elif offer.private:
        accept = Words(
            "label.sell_private",
            "Sell {private} to {corporation} for ${price}",
            private=offer.private,
            corporation=offer.buyer,
            price=offer.price,
        )
    else:
        accept = Words(
            "label.sell_train",
            "Sell the {train}-train of {seller} to {corporation} for ${price}",
            train=offer.train,
            seller=offer.seller,
            corporation=offer.buyer,
            price=offer.price,
        )
    yield Choice(AnswerOffer(accept=True), accept)
    yield Choice(AnswerOffer(accept=False), Words("label.decline_offer", "Decline the offer"))


def _declined(state: State, wanted: Offer) -> list[int]:
    item = wanted.private, wanted.train, wanted.seller
    return [offer.price for offer in state.declined if (offer.private, offer.train, offer.seller) == item]
