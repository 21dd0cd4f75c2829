"""The districts' abilities, at the district event."""

import pytest

from roundhouse_proto.civilization.v1.moves_pb2 import PickFigure
from tests.support.civilization.situations import RING, district_event, farthest, land

component = pytest.mark.component


@component("campus")
def test_the_campus_earns_science_for_friendly_mountains_and_natural_wonders_nearby():
    spaces = [land("mountains", "3,0", "2,0", "5,0"), {"at": ["4,0"], "natural_wonder": "gobustan"}]
    game = district_event({"districts": {"campus": "3,0"}, "tokens": ["4,0", "5,0", "3,1"]}, spaces=spaces)
    assert game.trade("science") == 2


def commercial_hub():
    seat = {"districts": {"commercial_hub": "1,0"}, "tokens": [*RING[1:], "3,0"], "cities": ["0,4"]}
    return district_event(seat, spaces=[land("desert", "1,0", "0,1", "2,0", "3,0")])


@component("commercial_hub")
def test_the_commercial_hub_earns_a_token_on_any_card_for_each_mature_city():
    game = commercial_hub().option("cities").card("military")
    assert (game.trade("military"), game.trade("economy"), game.step) == (1, 0, "choose_card")


@component("commercial_hub")
def test_the_commercial_hub_may_instead_earn_on_economy_for_friendly_deserts_nearby():
    game = commercial_hub().option("deserts")
    assert (game.trade("economy"), game.step) == (2, "choose_card")


def encampment():
    seat = {"districts": {"encampment": "1,0"}, "tokens": ["3,0", "4,0"]}
    rival = {"row": ["iron_working", "science"], "armies": ["1,2", "1,3"], "caravans": ["2,0"]}
    spaces = [{"at": ["1,-2"], "barbarian": "A"}, {"at": ["1,-3"], "barbarian": "B"}]
    return district_event(seat, rival, spaces=spaces)


@component("encampment")
def test_the_encampment_defeats_a_barbarian_within_two_for_a_token_and_also_reinforces():
    game = encampment()
    assert game.spaces() == {"1,-2"}
    game.space("1,-2").card("culture")
    assert game.spaces() == {"1,0", "3,0"}
    game.space("1,0")
    assert (game.barbarians(), game.trade("culture"), game.reinforced()) == ({"B": "1,-3"}, 1, {"1,0"})


@component("encampment")
def test_the_encampment_defeats_a_rival_army_within_two_and_need_not_reinforce():
    game = encampment()
    assert len(game.offered(PickFigure)) == 1
    game.figure("army", of=1).done()
    assert (game.figures("army", 1), game.reinforced()) == ([None, "1,3"], set())


@component("encampment")
def test_the_encampment_may_only_reinforce():
    game = encampment().done().space("3,0")
    assert (len(game.barbarians()), game.reinforced()) == (2, {"3,0"})


@component("industrial_zone")
def test_the_industrial_zone_earns_industry_for_friendly_forests_nearby():
    seat = {"districts": {"industrial_zone": "3,0"}, "tokens": ["4,0", "5,0"]}
    assert district_event(seat, spaces=[land("forest", "2,0", "3,0", "4,0", "5,0")]).trade("industry") == 2


@component("industrial_zone")
def test_the_industrial_zone_builds_at_range_two_on_any_terrain_for_three_tokens():
    seat = {"districts": {"industrial_zone": "1,0"}, "trade": {"industry": 3}}
    game = district_event(seat, spaces=[land("mountains", "2,0", "3,0")])
    assert farthest(game) == 3
    assert (game.space("3,0").cities(), game.trade("industry")) == ({"0,0", "3,0"}, 0)


@component("industrial_zone")
def test_a_conquered_city_state_does_not_pay_for_the_industrial_zones_city():
    seat = {"districts": {"industrial_zone": "1,0"}, "trade": {"industry": 2}, "cities": ["0,4"]}
    game = district_event(seat, spaces=[{"at": ["0,4"], "city_state": "brussels"}])
    assert (game.step, game.trade("industry")) == ("choose_card", 2)


@component("theater_square")
@pytest.mark.parametrize("site", ["3,0", "-6,0"])
def test_the_theater_square_places_one_token_within_two_of_itself_or_of_a_city_with_a_wonder(site):
    seat = {"districts": {"theater_square": "1,0"}, "cities": ["-4,0", "0,4"]}
    game = district_event(seat, spaces=[land("mountains", "3,0", "-6,0")], wonders={"petra": "-4,0"})
    assert not game.spaces() & {"4,0", "0,5", "0,-2"}
    assert (game.space(site).tokens(), game.step) == ({"1,0", site}, "choose_card")
