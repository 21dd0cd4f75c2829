"""What stops a seat's purchase in a stock round, whatever is bought."""

from roundhouse_kernel.messages import Refusal
from roundhouse_rail.state import State


def one_purchase() -> Refusal:
    return Refusal(
        "one_purchase", "A turn has one purchase, unless all are shares of one corporation in the brown zone."
    )


def cash_refusal(state: State, seat: int, price: int) -> Refusal | None:
    if price > state.cash[seat]:
        return Refusal(
            "cannot_pay", "That costs ${price}, and you have ${cash}.", price=price, cash=state.cash[seat]
        )
    return None


def certificate_refusal(state: State, seat: int) -> Refusal | None:
    if state.certificates(seat) >= (limit := state.spec.certificate_limit[state.players]):
        return Refusal("certificate_limit", "You are at the limit of {limit} certificates.", limit=limit)
    return None
