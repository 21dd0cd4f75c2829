"""The check that a corporation can pay, and the privates' income, which several services share."""

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.rail.v1.events_pb2 import PURPOSE_INCOME, Paid
from roundhouse_rail.money import BANK, payment
from roundhouse_rail.state import State


def private_income(state: State) -> list[Paid]:
    return [
        paid
        for private, owner in state.privates.items()
        for paid in payment(BANK, owner, state.income(private), PURPOSE_INCOME)
    ]


def treasury_refusal(state: State, price: int) -> Refusal | None:
    corporation = state.operator.id
    if price > state.cash[corporation]:
        return Refusal(
            "treasury_short",
            "That costs ${price}, and {corporation} has ${cash}.",
            price=price,
            corporation=corporation,
            cash=state.cash[corporation],
        )
    return None
