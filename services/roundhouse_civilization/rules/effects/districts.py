"""The districts' abilities. None has a terrain limit."""

from collections.abc import Iterable, Iterator

from roundhouse_civilization.rules.components import ANY_TERRAIN
from roundhouse_civilization.rules.core import moments, survey
from roundhouse_civilization.rules.core.choices import done, each_figure, each_space, named
from roundhouse_civilization.rules.core.cities import building, sites_in_range
from roundhouse_civilization.rules.core.control import defeat, defeat_barbarian, harm
from roundhouse_civilization.rules.core.districts import district_friendly
from roundhouse_civilization.rules.core.moments import Owner
from roundhouse_civilization.rules.core.play import Option, Outcome, decision
from roundhouse_civilization.rules.core.tokens import area, place_tokens, reinforce_one
from roundhouse_civilization.rules.core.trade import gain_trade
from roundhouse_civilization.rules.core.triggers import in_sequence
from roundhouse_civilization.rules.hexes import Space, within
from roundhouse_civilization.rules.state import State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events

CITY_PRICE = 3
"""In trade tokens, at the Industrial Zone."""


def _friendly_nearby(state: State, seat: int, space: Space, *terrains: str) -> int:
    """Water is friendly only to those for whom it is also of every terrain."""
    nearby = within(space, 1) & district_friendly(state, seat)
    return sum(state.board.lands[other].terrain in (*terrains, "water") for other in nearby)


@moments.district_ability.of("campus")
def _(state: State, owner: Owner, space: Space) -> Task:
    return gain_trade(
        owner.seat, _friendly_nearby(state, owner.seat, space, "mountains", "natural_wonder"), "science"
    )


@moments.district_ability.of("commercial_hub")
def _(state: State, owner: Owner, space: Space) -> Task:
    return run_commercial_hub(owner.seat, space)


@decision(Words("civ.ask.commercial_hub", "How does the Commercial Hub earn?"))
def run_commercial_hub(state: State, seat: int, space: Space) -> Iterator[Option]:
    if cities := len(survey.mature(state, seat)):
        label = Words("civ.label.hub_cities", "Take {count} trade tokens for mature cities", count=cities)
        yield named("cities", label, gain_trade(seat, cities))
    if deserts := _friendly_nearby(state, seat, space, "desert"):
        label = Words(
            "civ.label.hub_deserts", "Put {count} trade tokens on economy for deserts", count=deserts
        )
        yield named("deserts", label, gain_trade(seat, deserts, "economy"))


@moments.district_ability.of("encampment")
def _(state: State, owner: Owner, space: Space) -> Task:
    return in_sequence((sally(owner.seat, space), reinforce_one(owner.seat, within_two, space)))


@area
def within_two(state: State, seat: int, space: Space) -> Iterable[Space]:
    return within(space, 2)


@decision(Words("civ.ask.sally", "Defeat a barbarian or a rival army?"))
def sally(state: State, seat: int, space: Space) -> Iterator[Option]:
    near, spared = within(space, 2), [seat, *survey.protected_from(state, seat)]

    def rout(at: Space) -> Outcome:
        yield from defeat_barbarian(state, seat, survey.barbarians_at(state, at)[0])
        yield gain_trade(seat, 1)

    label = Words("civ.pick.rout_barbarian", "Defeat the barbarian at {at}")
    yield from each_space(state, near.intersection(state.barbarians.values()), label, rout)
    yield from each_figure(
        state,
        [f for f, at in state.figures.items() if f.kind == "army" and at in near and f.seat not in spared],
        Words("civ.pick.rout_army", "Defeat the army of {player} on {at}"),
        lambda army: (*defeat([army]), *harm(state, seat, army.seat)),
    )
    yield done()


@moments.district_ability.of("industrial_zone")
def _(state: State, owner: Owner, space: Space) -> Task:
    return run_industrial_zone(owner.seat, space)


@decision(Words("civ.ask.industrial_zone", "Take trade tokens for forests, or pay three for a city?"))
def run_industrial_zone(state: State, seat: int, space: Space) -> Iterator[Option]:
    player = state.players[seat]
    if forests := _friendly_nearby(state, seat, space, "forest"):
        label = Words(
            "civ.label.zone_forests", "Put {count} trade tokens on industry for forests", count=forests
        )
        yield named("forests", label, gain_trade(seat, forests, "industry"))
    funded = [at for at in player.positions("industry") if player.row[at].trade >= CITY_PRICE]
    if funded:
        paid = events.TradeChanged(seat=seat, position=funded[0], change=-CITY_PRICE)
        sites = sites_in_range(state, seat, district_friendly(state, seat), 2, ANY_TERRAIN)
        yield from building(state, seat, sites, first=[paid])
        yield done()


@moments.district_ability.of("theater_square")
def _(state: State, owner: Owner, space: Space) -> Task:
    return place_tokens(owner.seat, 1, near_theater_or_wonders, space=space)


@area
def near_theater_or_wonders(state: State, seat: int, space: Space) -> Iterable[Space]:
    sights = [city for city in survey.own_cities(state, seat) if city in state.wonders]
    return within(space, 2).union(*(within(city, 2) for city in sights))
