"""The growth cards."""

from collections.abc import Iterable, Iterator

from roundhouse_civilization.rules.components import DISTRICTS
from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.districts import district_or_reinforce, pick_district, use_district
from roundhouse_civilization.rules.core.moments import Owner
from roundhouse_civilization.rules.core.options import each_component, each_space
from roundhouse_civilization.rules.core.paths import army_may_rest
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision, stored_as
from roundhouse_civilization.rules.core.tokens import (
    area,
    flip,
    next_to_space,
    place_tokens,
    reinforce,
    unreinforced,
)
from roundhouse_civilization.rules.hexes import Space, next_to, write_space
from roundhouse_civilization.rules.state import State, Task, Token
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events


@moments.resolution.of("irrigation", "mysticism")
def _(state: State, owner: Owner) -> StepResult:
    yield district_or_reinforce(owner.seat)


@moments.token_displaced.of("mysticism")
def _(state: State, owner: Owner, space: Space, token: Token) -> Task | None:
    return place_tokens(owner.seat, 1, next_to_space, space=space, reinforced=token.reinforced)


@moments.resolution.of("engineering")
def _(state: State, owner: Owner) -> StepResult:
    yield district_or_reinforce(
        owner.seat, (place_tokens(owner.seat, 1, next_to_districts, state.current.slot),)
    )


@area
def next_to_districts(state: State, seat: int, _: Space) -> Iterable[Space]:
    return next_to(queries.districts_of(state, seat).values())


@moments.resolution.of("sanitation")
def _(state: State, owner: Owner) -> StepResult:
    return pick_district(owner.seat), reinforce(owner.seat, state.current.slot)


@moments.resolution.of("globalization")
def _(state: State, owner: Owner) -> StepResult:
    return pick_district(owner.seat), name_district(owner.seat), reinforce(owner.seat, state.current.slot)


@decision(Words("civ.ask.name_district", "Which kind of district does every player use?"), optional=True)
def name_district(state: State, seat: int) -> Iterator[Option]:
    on_the_map = {token.district for token in state.tokens.values()}
    return each_component(
        [kind for kind in DISTRICTS if kind in on_the_map],
        Words("civ.pick.name_district", "Everybody uses their {name}"),
        lambda kind: [use_district(each, kind) for each in state.clockwise_from(seat)],
    )


@moments.resolution.of("military_engineering")
def _(state: State, owner: Owner) -> StepResult:
    yield pick_district(owner.seat)
    yield garrison(owner.seat)
    yield reinforce_around_armies(owner.seat)
    yield reinforce(owner.seat, 0)


@decision(Words("civ.ask.garrison", "Put an army from your card into a city?"), optional=True)
def garrison(state: State, seat: int) -> Iterator[Option]:
    waiting = [army for army in queries.figures_of(state, seat, "army") if state.figures[army] is None]
    cities = [city for city in queries.own_cities(state, seat) if army_may_rest(state, seat, city)]
    return each_space(
        state,
        cities if waiting else (),
        Words("civ.pick.garrison", "Put an army in the city at {at}"),
        lambda city: (
            events.FigureMoved(figure=waiting[0].message(), space=write_space(city)),
            garrison(seat),
        ),
    )


@action
@stored_as("dig_in")
def reinforce_around_armies(state: State, seat: int) -> StepResult:
    armies = [space for army in queries.figures_of(state, seat, "army") if (space := state.figures[army])]
    for space in sorted(unreinforced(state, seat) & next_to(armies).union(armies)):
        yield flip(state, space, True)
