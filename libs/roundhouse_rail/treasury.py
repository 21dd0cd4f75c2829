"""The check that a corporation can pay, which the map and operations services share."""

from roundhouse_kernel.messages import Refusal
from roundhouse_rail.state import State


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
