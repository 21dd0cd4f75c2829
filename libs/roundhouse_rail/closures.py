"""What a train's purchase closes and forces out, as its events record it."""

from collections.abc import Mapping, Sequence

from roundhouse_proto.rail.v1.events_pb2 import PhaseBegan
from roundhouse_rail.abilities import Presidency, StaysOpen
from roundhouse_rail.state import State


def closed_by_train(state: State, buyer: str) -> list[str]:
    """The privates that close when this corporation buys any train."""
    abilities = ((id, state.spec.privates[id].ability) for id in state.privates)
    return [
        id for id, ability in abilities if isinstance(ability, Presidency) and ability.corporation == buyer
    ]


def phase_began(state: State, phase: str, trains: Mapping[str, Sequence[str]]) -> PhaseBegan:
    """`trains` are each corporation's, with the new one and before any rusts."""
    spec, began = state.spec, PhaseBegan(phase=phase)
    for id, owner in state.privates.items():
        private = spec.privates[id]
        if private.closes_in == phase and not (
            isinstance(private.ability, StaysOpen) and isinstance(owner, int)
        ):
            began.closes.append(id)
    for corporation, owned in trains.items():
        kept = sum(spec.trains[train].rusted_by != phase for train in owned)
        began.discards.extend([corporation] * (kept - spec.phases[phase].train_limit))
    return began
