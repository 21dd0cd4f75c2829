"""A president's sales to pay for a train, and bankruptcy when they cannot raise enough.

The operations service has already recorded whether a train must be bought, and the cheapest one's price.
"""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice
from roundhouse_market.rules import shares
from roundhouse_market.rules.ending import game_end
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import DeclareBankruptcy, SellShares
from roundhouse_proto.rail.v1.pieces_pb2 import ENDING_BANKRUPT
from roundhouse_rail.components import PRESIDENT_SHARES
from roundhouse_rail.fold import evolve
from roundhouse_rail.lookup import corporation_named
from roundhouse_rail.money import BANK, payment
from roundhouse_rail.state import Corporation, State
from roundhouse_rail.turn import wrong_step


def moves(state: State, seat: int) -> Iterator[Choice]:
    for corporation in state.operating_order():
        for count in _allowed_sales(state, seat, corporation):
            yield shares.sale_choice(corporation, count)
    if not _bankruptcy_refusal(state, seat):
        yield Choice(DeclareBankruptcy(), Words("label.bankrupt", "Declare bankruptcy, and end the game"))


def decide(state: State, seat: int, move: Message) -> list[Message]:
    match move:
        case SellShares():
            corporation = corporation_named(state, move.corporation)
            enforce(_sale_refusal(state, seat, corporation, move.shares))
            return shares.sale(state, seat, corporation, move.shares)
        case DeclareBankruptcy():
            enforce(_bankruptcy_refusal(state, seat))
            return _bankruptcy(state, seat)
    raise wrong_step(state)


def _allowed_sales(state: State, seat: int, corporation: Corporation) -> list[int]:
    counts = range(1, corporation.holdings[seat] + 1)
    return [count for count in counts if not _sale_refusal(state, seat, corporation, count)]


def _sale_refusal(state: State, seat: int, corporation: Corporation, count: int) -> Refusal | None:
    if not (missing := state.emergency_shortfall):
        return Refusal(
            "no_emergency",
            "In an operating round a president sells only for a train that cannot otherwise be paid for.",
        )
    if refusal := shares.sale_refusal(state, seat, corporation, count):
        return refusal
    if (
        corporation is state.operator or state.spec.emergency_keeps_presidencies
    ) and shares.successor_after_sale(state, seat, corporation, count) is not None:
        return Refusal(
            "keep_presidency",
            "An emergency sale may not change the president of {corporation}.",
            corporation=corporation.id,
        )
    only_presidency = corporation.president == seat and corporation.holdings[seat] == PRESIDENT_SHARES
    cheapest_certificate = PRESIDENT_SHARES if only_presidency else 1
    if (count - cheapest_certificate) * corporation.price >= missing:
        return Refusal(
            "sale_too_large",
            "Only ${missing} is missing, and a smaller sale would raise it.",
            missing=missing,
        )
    return None


def _largest_sales(state: State, seat: int) -> list[tuple[Corporation, int]]:
    allowed = ((c, _allowed_sales(state, seat, c)) for c in state.operating_order())
    return [(corporation, counts[-1]) for corporation, counts in allowed if counts]


def _bankruptcy_refusal(state: State, seat: int) -> Refusal | None:
    if not state.turn.must_buy:
        return Refusal(
            "no_obligation", "Only a president whose corporation must buy a train can go bankrupt."
        )
    proceeds = sum(corporation.price * count for corporation, count in _largest_sales(state, seat))
    if proceeds >= state.emergency_shortfall:
        return Refusal(
            "can_pay_for_train",
            "The treasury, your cash and the shares that you may sell can pay the ${price} for a train.",
            price=state.turn.emergency_price,
        )
    return None


def _bankruptcy(state: State, seat: int) -> list[Message]:
    sales = _largest_sales(state, seat)
    cash = state.cash[seat] + sum(corporation.price * count for corporation, count in sales)
    liquidation = [
        events.WentBankrupt(seat=seat),
        *(event for corporation, count in sales for event in shares.sale(state, seat, corporation, count)),
        *payment(seat, BANK, cash, events.PURPOSE_BANKRUPTCY),
    ]
    after = state.copy()
    for event in liquidation:
        evolve(after, event)
    return [*liquidation, game_end(after, ENDING_BANKRUPT)]
