"""Paying out or withholding a corporation's revenue."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Words
from roundhouse_kernel.rules import Choice
from roundhouse_market.rules import prices
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import DeclareDividend
from roundhouse_rail.components import SHARES
from roundhouse_rail.money import BANK, payment
from roundhouse_rail.state import State
from roundhouse_rail.turn import wrong_step


def moves(state: State, seat: int) -> Iterator[Choice]:
    revenue = state.operator.revenue
    label = Words(
        "label.pay_out", "Pay out ${revenue} (${each} a share)", revenue=revenue, each=revenue // SHARES
    )
    yield Choice(DeclareDividend(pay_out=True), label)
    yield Choice(
        DeclareDividend(pay_out=False), Words("label.withhold", "Withhold ${revenue}", revenue=revenue)
    )


def decide(state: State, seat: int, move: Message) -> list[Message]:
    if not isinstance(move, DeclareDividend):
        raise wrong_step(state)
    return _pay_out(state) if move.pay_out else withhold(state)


def _pay_out(state: State) -> list[Message]:
    corporation = state.operator
    each = corporation.revenue // SHARES
    paid: list[Message] = [
        events.DividendDeclared(corporation=corporation.id, revenue=corporation.revenue, paid_out=True)
    ]
    for seat, held in enumerate(corporation.holdings):
        paid += payment(BANK, seat, held * each, events.PURPOSE_DIVIDEND)
    paid += payment(BANK, corporation.id, corporation.pool * each, events.PURPOSE_DIVIDEND)
    return [*paid, *prices.after_payout(state, corporation)]


def withhold(state: State) -> list[Message]:
    corporation = state.operator
    return [
        events.DividendDeclared(corporation=corporation.id, revenue=corporation.revenue),
        *payment(BANK, corporation.id, corporation.revenue, events.PURPOSE_WITHHELD),
        *prices.after_withholding(state, corporation),
    ]
