"""The districts' abilities. None of them is limited by terrain."""

from collections.abc import Iterable, Iterator

from roundhouse_civilization.rules.components import ANY_TERRAIN
from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.cities import city_options, sites_in_range
from roundhouse_civilization.rules.core.control import defeat, defeat_barbarian, notify_victim
from roundhouse_civilization.rules.core.districts import district_friendly
from roundhouse_civilization.rules.core.moments import Owner
from roundhouse_civilization.rules.core.options import done, each_figure, each_space, named_option
from roundhouse_civilization.rules.core.steps import Option, StepResult, decision, stored_as
from roundhouse_civilization.rules.core.tokens import area, place_tokens, reinforce_one
from roundhouse_civilization.rules.core.trade import gain_trade
from roundhouse_civilization.rules.core.triggers import in_sequence
from roundhouse_civilization.rules.hexes import Space, within
from roundhouse_civilization.rules.state import State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events

CITY_PRICE = 3
"""The trade tokens that a city costs at the Industrial Zone."""


def _friendly_nearby(state: State, seat: int, space: Space, *terrains: str) -> int:
    """Count the friendly spaces of these terrains at or next to a district. Friendly water matches any."""
    nearby = within(space, 1) & district_friendly(state, seat)
    return sum(state.board.lands[other].terrain in (*terrains, "water") for other in nearby)


@moments.district_ability.of("campus")
def _(state: State, owner: Owner, space: Space) -> Task:
    return gain_trade(
        owner.seat, _friendly_nearby(state, owner.seat, space, "mountains", "natural_wonder"), "science"
    )


@moments.district_ability.starts("commercial_hub")
@decision(Words("civ.ask.commercial_hub", "How does the Commercial Hub earn?"))
def run_commercial_hub(state: State, seat: int, space: Space) -> Iterator[Option]:
    if cities := len(queries.mature(state, seat)):
        label = Words("civ.label.hub_cities", "Take {count} trade tokens for mature cities", count=cities)
        yield named_option("cities", label, gain_trade(seat, cities))
    if deserts := _friendly_nearby(state, seat, space, "desert"):
        label = Words(
            "civ.label.hub_deserts", "Put {count} trade tokens on economy for deserts", count=deserts
        )
        yield named_option("deserts", label, gain_trade(seat, deserts, "economy"))


@moments.district_ability.of("encampment")
def _(state: State, owner: Owner, space: Space) -> Task:
    return in_sequence((defeat_nearby_enemy(owner.seat, space), reinforce_one(owner.seat, within_two, space)))


@area
def within_two(state: State, seat: int, space: Space) -> Iterable[Space]:
    return within(space, 2)


@decision(Words("civ.ask.sally", "Defeat a barbarian or a rival army?"), optional=True)
@stored_as("sally")
def defeat_nearby_enemy(state: State, seat: int, space: Space) -> Iterator[Option]:
    near, protected = within(space, 2), [seat, *queries.protected_from(state, seat)]

    def attack(at: Space) -> StepResult:
        yield from defeat_barbarian(state, seat, queries.barbarians_at(state, at)[0])
        yield gain_trade(seat, 1)

    label = Words("civ.pick.rout_barbarian", "Defeat the barbarian at {at}")
    yield from each_space(state, near.intersection(state.barbarians.values()), label, attack)
    yield from each_figure(
        state,
        [f for f, at in state.figures.items() if f.kind == "army" and at in near and f.seat not in protected],
        Words("civ.pick.rout_army", "Defeat the army of {player} on {at}"),
        lambda army: (*defeat([army]), *notify_victim(state, seat, army.seat)),
    )


@moments.district_ability.starts("industrial_zone")
@decision(Words("civ.ask.industrial_zone", "Take trade tokens for forests, or pay three for a city?"))
def run_industrial_zone(state: State, seat: int, space: Space) -> Iterator[Option]:
    player = state.players[seat]
    if forests := _friendly_nearby(state, seat, space, "forest"):
        label = Words(
            "civ.label.zone_forests", "Put {count} trade tokens on industry for forests", count=forests
        )
        yield named_option("forests", label, gain_trade(seat, forests, "industry"))
    funded = [at for at in player.positions("industry") if player.row[at].trade >= CITY_PRICE]
    if funded:
        paid = events.TradeChanged(seat=seat, position=funded[0], change=-CITY_PRICE)
        sites = sites_in_range(state, seat, district_friendly(state, seat), 2, ANY_TERRAIN)
        yield from city_options(state, seat, sites, first=[paid])
        yield done()


@moments.district_ability.of("theater_square")
def _(state: State, owner: Owner, space: Space) -> Task:
    return place_tokens(owner.seat, 1, near_theater_or_wonders, space=space)


@area
def near_theater_or_wonders(state: State, seat: int, space: Space) -> Iterable[Space]:
    wonder_cities = [city for city in queries.own_cities(state, seat) if city in state.wonders]
    return within(space, 2).union(*(within(city, 2) for city in wonder_cities))
