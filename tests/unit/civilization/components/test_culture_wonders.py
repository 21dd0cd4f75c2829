import pytest

from tests.support.civilization.situations import (
    RING,
    attacking,
    building,
    land,
    owning,
    pact,
    slots_used,
)
from tests.support.civilization.tables import table

component = pytest.mark.component
HILLS = [land("hills", "1,0", "2,0", "2,-1", "3,0")]


@component("stonehenge")
def test_stonehenge_chains_tokens_over_neighbouring_hills():
    game = owning("stonehenge", {"row": ["culture"]}, spaces=HILLS).card("culture").space("1,0")
    assert game.spaces() == {"2,0", "2,-1"}
    game.space("2,0", "3,0", "2,-1", "0,1")
    assert game.tokens() == {"1,0", "2,0", "3,0", "2,-1", "0,1"}


@component("stonehenge")
def test_a_district_on_hills_triggers_stonehenge():
    game = owning("stonehenge", {"row": ["growth"]}, spaces=HILLS).card("growth").component("campus")
    assert game.space("1,0").spaces() == {"2,0", "2,-1"}


@component("stonehenge")
def test_a_token_on_grassland_or_exchanged_does_not_trigger_stonehenge():
    game = owning("stonehenge", {"row": ["culture"]}, spaces=HILLS).card("culture").space("1,-1")
    assert "2,-1" not in game.spaces()
    game = attacking(wonders={"stonehenge": "0,0"}, spaces=HILLS)
    assert (game.tokens(), game.seat) == ({"2,0"}, 1)


@component("stonehenge")
def test_a_moved_token_does_not_trigger_stonehenge():
    game = owning("stonehenge", {"row": ["drama_and_poetry"], "tokens": ["1,1"]}, spaces=HILLS)
    game.card("culture").done().space("1,1", "2,0")
    assert (game.tokens(), game.seat) == ({"2,0"}, 1)


@component("hanging_gardens")
def test_the_hanging_gardens_place_one_token_by_a_city_on_difficulty_four_or_less():
    game = owning("hanging_gardens", spaces=[land("desert", "1,0"), land("mountains", "0,1")])
    assert game.spaces() == set(RING) - {"0,1"}
    assert (game.space("1,0").tokens(), game.step) == ({"1,0"}, "choose_card")


@component("colosseum")
def test_the_colosseum_reinforces_one_token_beside_a_city():
    game = owning("colosseum", {"tokens": ["1,0", "0,1", "2,0"]})
    assert game.spaces() == {"1,0", "0,1"}
    assert (game.space("1,0").reinforced(), game.step) == ({"1,0"}, "choose_card")


@component("taj_mahal")
@pytest.mark.parametrize(("card", "slot"), [("culture", 3), ("science", 3), ("industry", 4)])
def test_the_taj_mahal_shifts_each_card_by_the_wonders_of_its_type(card, slot):
    others = {"stonehenge": "3,0", "pyramids": "0,3"}
    assert slots_used(owning("taj_mahal", {"cities": ["3,0", "0,3"]}, wonders=others).card(card)) == [slot]


@component("forbidden_city")
def test_the_forbidden_city_destroys_an_unshielded_token_beside_a_friendly_space():
    rival = {"tokens": ["0,1", "-1,0", "5,0"], "reinforced": ["3,0"], "armies": ["-1,0"]}
    game = owning("forbidden_city", {"tokens": ["2,0"]}, rival)
    assert game.spaces() == {"0,1", "3,0"}
    assert (game.space("3,0").tokens(1), game.step) == ({"0,1", "-1,0", "5,0"}, "choose_card")


FORESTS = [land("forest", "4,0", "0,4")]


@component("chichen_itza")
def test_chichen_itza_opens_empty_forests_far_from_your_cities():
    game = owning("chichen_itza", {"row": ["culture"]}, {"caravans": ["0,4"]}, spaces=FORESTS).card("culture")
    assert game.spaces() == {*RING, "4,0"}
    assert game.space("4,0").tokens() == {"4,0"}


@component("chichen_itza")
def test_chichen_itza_keeps_the_terrain_limit_and_serves_no_district():
    assert owning("chichen_itza", spaces=FORESTS).card("culture").spaces() == set(RING)
    game = owning("chichen_itza", {"row": ["growth"]}, spaces=FORESTS).card("growth").component("campus")
    assert game.spaces() == set(RING)


@component("sydney_opera_house")
def test_rival_tokens_make_a_city_mature_with_the_sydney_opera_house():
    players = {"cities": ["6,0"], "tokens": ["5,0"]}, {"tokens": ["5,1", "6,-1"]}
    assert "6,0" in owning("sydney_opera_house", *players).card("economy").spaces()
    assert "6,0" not in table(*players).card("economy").spaces()


@component("cristo_redentor")
def test_cristo_redentor_converts_a_city_within_three_that_is_no_capital_and_has_no_army():
    rival = {"capital": "0,2", "cities": ["3,0", "-4,0", "0,-2"], "armies": ["0,-2"], "caravans": ["3,0"]}
    game = building("cristo_redentor", {}, rival)
    assert game.spaces() == {"3,0"}
    assert (game.space("3,0").cities(), game.figures("caravan", 1)) == ({"0,0", "3,0"}, ["3,0"])


@component("cristo_redentor")
def test_cristo_redentor_converts_again_when_captured():
    game = attacking({}, {"cities": ["2,0", "5,0"]}, wonders={"cristo_redentor": "2,0"}).space("5,0")
    assert game.cities() == {"0,0", "2,0", "5,0"}


@component("eiffel_tower")
def test_the_rival_gives_up_one_of_the_two_tokens_that_the_eiffel_tower_points_at():
    rival = {"tokens": ["4,0"], "reinforced": ["5,0"], "districts": {"campus": "-5,5"}}
    game = owning("eiffel_tower", {}, rival).space("5,0", "-5,5")
    assert (game.seat, game.spaces()) == (1, {"5,0", "-5,5"})
    game.space("5,0")
    assert (game.tokens(), game.reinforced(), game.tokens(1)) == ({"5,0"}, set(), {"4,0", "-5,5"})


@component("eiffel_tower")
def test_the_eiffel_tower_needs_two_exchangeable_tokens_of_one_rival():
    two = {"tokens": ["4,0", "5,0"]}
    assert owning("eiffel_tower", {}, two | {"armies": ["4,0"]}, {"tokens": ["0,4"]}).step == "choose_card"
    assert owning("eiffel_tower", pact("non_aggression_pact"), two).step == "choose_card"
