"""The economy cards."""

from collections.abc import Iterator

from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.cities import city_options, legal_sites
from roundhouse_civilization.rules.core.exploration import water_tokens
from roundhouse_civilization.rules.core.moments import Arrival, Owner
from roundhouse_civilization.rules.core.movement import move_figures
from roundhouse_civilization.rules.core.options import each_card, each_component, each_space
from roundhouse_civilization.rules.core.steps import Option, StepResult, decision, stored_as
from roundhouse_civilization.rules.core.trade import declare_trade, gain_resource
from roundhouse_civilization.rules.core.turns import finish_resolving, resolve
from roundhouse_civilization.rules.hexes import Space, distance, within
from roundhouse_civilization.rules.state import Figure, State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events

CARTOGRAPHY_DISTANCE = 8


@moments.resolution.of(
    "foreign_trade", "currency", "capitalism", "wheel", "shipbuilding", "cartography", "banking"
)
def _(state: State, owner: Owner) -> StepResult:
    yield _move_caravans(state, owner.seat)


def _move_caravans(state: State, seat: int) -> Task:
    caravans = tuple(queries.figures_of(state, seat, "caravan"))
    return declare_trade(seat, (move_figures(seat, state.current.card.movement, caravans),))


moments.overruns_barbarians.grant("currency")


@moments.resolution.of("steam_power")
def _(state: State, owner: Owner) -> StepResult:
    return _move_caravans(state, owner.seat), swap_resource(owner.seat)


@decision(Words("civ.ask.swap_resource", "Swap a resource token for another?"), optional=True)
def swap_resource(state: State, seat: int) -> Iterator[Option]:
    return each_component(
        dict.fromkeys(state.players[seat].resources),
        Words("civ.pick.swap_resource", "Give up {name}"),
        lambda kind: (events.ResourceChanged(seat=seat, resource=kind, change=-1), gain_resource(seat)),
    )


@moments.reset.of("capitalism")
def _(state: State, owner: Owner, type: str) -> Task | None:
    return None if state.has_used(owner.seat, owner.source) else resolve_another_card(owner.seat)


@decision(Words("civ.ask.reinvest", "Resolve one other card at slot 1?"), optional=True)
@stored_as("reinvest")
def resolve_another_card(state: State, seat: int) -> Iterator[Option]:
    """Capitalism's extra card. Position 0 is left out: it holds the card just reset, or its replacement."""
    used = events.AbilityUsed(seat=seat, source="capitalism", amount=1)
    others = range(1, len(state.players[seat].row))
    label = Words("civ.pick.reinvest", "Resolve {name} at slot 1")
    return each_card(
        state, seat, others, label, lambda at: (used, resolve(seat, at, 1), finish_resolving(seat))
    )


@moments.arrived.of("wheel")
def _(state: State, owner: Owner, arrival: Arrival) -> Task | None:
    return gain_resource(owner.seat)


@moments.exploring.of("shipbuilding")
def _(state: State, owner: Owner, figure: Figure, space: Space) -> Task | None:
    return None if owner.source in state.current.used else add_water(owner.seat, space)


@decision(Words("civ.ask.add_water", "Add a water token before you explore?"), optional=True)
def add_water(state: State, seat: int, space: Space) -> Iterator[Option]:
    """Add a water token, unless that would leave the caravan with no edge to explore from."""
    vacant = state.board.vacant_next_to([space])
    used = events.AbilityUsed(seat=seat, source="shipbuilding", amount=1)
    label = Words("civ.pick.add_water", "Add a water token at {at}")
    return each_space(
        state, vacant if len(vacant) > 1 else (), label, lambda site: (used, water_tokens([site]))
    )


@moments.arrived.of("cartography")
def _(state: State, owner: Owner, arrival: Arrival) -> Task | None:
    capital = queries.capital_of(state, owner.seat)
    far = arrival.rival is not None and capital and distance(capital, arrival.space) >= CARTOGRAPHY_DISTANCE
    ready = far and not state.has_used(owner.seat, owner.source)
    return found_colony(owner.seat, arrival.space) if ready else None


@decision(Words("civ.ask.found_colony", "Build a city near this one?"), optional=True)
def found_colony(state: State, seat: int, space: Space) -> Iterator[Option]:
    used = events.AbilityUsed(seat=seat, source="cartography", amount=1)
    return city_options(state, seat, legal_sites(state, seat, within(space, 2)), first=[used])


@moments.arrived.of("banking")
def _(state: State, owner: Owner, arrival: Arrival) -> Task | None:
    at_ibrahim = arrival.capital and arrival.rival == state.players[owner.seat].named_rival
    return gain_resource(owner.seat) if at_ibrahim else None
