"""Offering another player a price for their private, as the purchase of a stock turn."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice, Range
from roundhouse_market.rules.limits import cash_refusal, certificate_refusal, one_purchase
from roundhouse_proto.rail.v1.moves_pb2 import OfferForPrivate
from roundhouse_proto.rail.v1.pieces_pb2 import Offer
from roundhouse_rail import offers
from roundhouse_rail.lookup import private_named
from roundhouse_rail.state import State


def has_choice(state: State, seat: int) -> bool:
    """As on 18xx.games, a player at the certificate limit is asked all the same."""
    return state.cash[seat] > 0 and any(_on_offer(state, seat))


def moves(state: State, seat: int) -> Iterator[Choice]:
    for private in _on_offer(state, seat):
        prices = offers.open_prices(state, Offer(private=private), range(1, state.cash[seat] + 1))
        if prices and not certificate_refusal(state, seat):
            price = min(max(state.spec.privates[private].value, prices[0]), prices[-1])
            label = Words("label.offer_private", "Offer ${price} for {private}", private=private, price=price)
            yield Choice(
                OfferForPrivate(private=private, price=price), label, Range("price", prices[0], prices[-1])
            )


def decide(state: State, seat: int, move: OfferForPrivate) -> list[Message]:
    private = private_named(state, move.private).id
    enforce(_refusal(state, seat, private))
    if move.price < 1:
        raise Refusal("private_for_nothing", "Another player's private costs at least $1.")
    enforce(cash_refusal(state, seat, move.price) or certificate_refusal(state, seat))
    offer = Offer(buyer_seat=seat, seat=int(state.privates[private]), private=private, price=move.price)
    return [offers.make(state, offer)]


def _on_offer(state: State, seat: int) -> Iterator[str]:
    if state.spec.players_trade_privates:
        yield from (private for private in state.privates if not _refusal(state, seat, private))


def _refusal(state: State, seat: int, private: str) -> Refusal | None:
    if not state.spec.players_trade_privates:
        return Refusal(
            "no_private_trades",
            "In {title}, players do not sell privates to each other.",
            title=state.spec.id,
        )
    if state.stock.number == 1:
        return Refusal(
            "private_trade_too_early", "Players sell privates to each other from the second stock round."
        )
    if state.stock.bought:
        return one_purchase()
    if not state.spec.privates[private].for_sale:
        return Refusal("private_never_sold", "{private} never changes hands.", private=private)
    if not isinstance(owner := state.privates.get(private), int) or owner == seat:
        return Refusal("private_not_with_rival", "No other player owns {private}.", private=private)
    return None
