"""Building and taking cities."""

from collections.abc import Iterable, Iterator

from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.control import notify_victim, replace_piece
from roundhouse_civilization.rules.core.diplomacy import recall, taken
from roundhouse_civilization.rules.core.moments import Purpose
from roundhouse_civilization.rules.core.options import done, each_space, named_option
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision
from roundhouse_civilization.rules.core.tokens import destroy_piece
from roundhouse_civilization.rules.core.triggers import trigger
from roundhouse_civilization.rules.hexes import Space, distance, next_to, write_space
from roundhouse_civilization.rules.state import Diplomacy, State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events


def legal_sites(state: State, seat: int, among: Iterable[Space]) -> list[Space]:
    """The spaces in `among` on which the player could build a city, ignoring range and terrain."""
    if not queries.cities_left(state, seat):
        return []
    crowded = next_to([*state.cities, *state.board.forts, *state.board.city_states.values()])
    return [
        space
        for space in queries.open_land(state, seat, among)
        if space not in crowded
        and space not in state.resources
        and state.holder(space) in ((seat,) if state.board.lands[space].natural_wonder else (seat, None))
    ]


def sites_in_range(
    state: State, seat: int, starts: Iterable[Space], steps: int, slot: int, over_water: bool = False
) -> list[Space]:
    """The legal sites that a path of at most `steps` spaces reaches over terrain that the slot allows."""
    difficulty, board = queries.difficulty(state, seat, Purpose.BUILD), state.board
    closed = set(state.barbarians.values())
    if not over_water and not moments.builds_over_water.held(state, seat):
        closed |= board.water
    reached = frontier = set(starts)
    for _ in range(steps):
        beyond = (next_to(frontier) & board.lands.keys()) - reached - closed
        frontier = {
            space for space in beyond if difficulty(space) <= slot and state.holder(space) in (None, seat)
        }
        reached = reached | frontier
    reached = reached.union(*moments.city_sites.ask(state, seat, steps))
    return [space for space in legal_sites(state, seat, reached) if difficulty(space) <= slot]


def city_options(
    state: State, seat: int, sites: Iterable[Space], first: StepResult = (), then: Iterable[Task] = ()
) -> Iterator[Option]:
    """An option to build on each site. `first` happens before, and each of `then` gets the city's `space`."""
    label = Words("civ.pick.build_city", "Build a city on the {terrain} at {at}")
    return each_space(
        state,
        sites,
        label,
        lambda site: (*first, build_city(seat, site), *(t.with_arguments(space=site) for t in then)),
    )


@action
def build_city(state: State, seat: int, space: Space) -> StepResult:
    yield from replace_piece(state, space, [events.CityPlaced(seat=seat, space=write_space(space))])
    yield from trigger(moments.city_built, state, seat, space)


@action
def take_over(state: State, seat: int, space: Space, in_combat: bool = False) -> StepResult:
    """Put an unused city on a fort, a city-state or a rival's city. This does not count as building."""
    rival = state.holder(space)
    if not queries.cities_left(state, seat):
        otherwise = []
        if in_combat and rival is not None:
            city_state = state.board.lands[space].city_state
            otherwise = [liberate(seat, space) if city_state else destroy_piece(seat, space, True)]
        yield give_up_city(seat, (take_over(seat, space, in_combat), *otherwise))
        return
    if rival is not None:
        yield from trigger(moments.taking_city, state, seat, space)
    yield occupy(seat, space, in_combat)


@action
def occupy(state: State, seat: int, space: Space, in_combat: bool = False) -> StepResult:
    rival = state.holder(space)
    if rival != seat and queries.cities_left(state, seat):
        yield from recall(state, state.board.lands[space].city_state)
        yield from replace_piece(state, space, [events.CityPlaced(seat=seat, space=write_space(space))])
        yield from () if in_combat else notify_victim(state, seat, rival)


@decision(Words("civ.ask.give_up_city", "You have no city left. Destroy one of yours to use it here?"))
def give_up_city(state: State, seat: int, tasks: tuple[Task, ...]) -> Iterator[Option]:
    """Free a city for the first of `tasks`. If the player declines, the other tasks run instead."""
    spare = [space for space in queries.own_cities(state, seat) if not state.cities[space].capital]
    label = Words("civ.pick.give_up_city", "Destroy your city at {at}")
    yield from each_space(state, spare, label, lambda space: (destroy_piece(seat, space), tasks[0]))
    yield done(*tasks[1:])


@decision(Words("civ.ask.conquer_or_liberate", "Conquer the city-state, or liberate it?"))
def conquer_or_liberate(state: State, seat: int, space: Space) -> Iterator[Option]:
    yield named_option(
        "conquer", Words("civ.label.conquer", "Conquer the city-state"), take_over(seat, space, True)
    )
    yield named_option(
        "liberate", Words("civ.label.liberate", "Liberate the city-state"), liberate(seat, space)
    )


@action
def liberate(state: State, seat: int, space: Space) -> StepResult:
    yield from replace_piece(state, space)
    yield taken(seat, Diplomacy(state.board.lands[space].city_state))


def annex_options(state: State, seat: int, origins: Iterable[Space], steps: int) -> Iterator[Option]:
    """Options to take over a rival city within `steps` of an origin, except a capital or one with an army."""
    origins = list(origins)
    targets = [
        space
        for space, city in state.cities.items()
        if city.seat != seat
        and not city.capital
        and queries.can_destroy(state, seat, space)
        and any(distance(space, origin) <= steps for origin in origins)
    ]
    label = Words("civ.pick.annex", "Take over the city at {at}")
    return each_space(state, targets, label, lambda space: [take_over(seat, space)])
