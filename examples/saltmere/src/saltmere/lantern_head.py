"""The Lantern Head Railway, which opens late."""

from roundhouse_kernel.messages import Refusal
from roundhouse_rail.hooks import Hooks
from roundhouse_rail.state import State

HOOKS: Hooks[State] = Hooks()


@HOOKS.founding_refusal
def _(state: State, seat: int, corporation: str) -> Refusal | None:
    if corporation == "LH" and not state.spec.has_reached(state.phase, "Mixed"):
        return Refusal("saltmere_too_early", "LH cannot be founded until a Mixed train has been bought.")
    return None
