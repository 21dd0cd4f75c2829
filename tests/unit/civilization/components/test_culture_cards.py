"""The culture cards."""

import pytest

from tests.support.civilization.situations import RING, holding, land, turn_is_over
from tests.support.civilization.tables import at, table

component = pytest.mark.component


@pytest.mark.parametrize(
    ("card", "count"),
    [
        pytest.param("early_empire", 2, marks=component("early_empire")),
        pytest.param("drama_and_poetry", 2, marks=component("drama_and_poetry")),
        pytest.param("civil_service", 2, marks=component("civil_service")),
        pytest.param("mass_media", 3, marks=component("mass_media")),
        pytest.param("radio", 3, marks=component("radio")),
        pytest.param("state_workforce", 2, marks=component("state_workforce")),
    ],
)
def test_a_culture_card_places_its_tokens_on_allowed_terrain_next_to_cities(card, count):
    seat = holding(card, 2, trade={"culture": 1})
    game = table(seat, spaces=[land("hills", "1,0"), land("forest", "0,1")]).card(card)
    for placed in range(count):
        assert game.spaces() == set(RING[placed:5])
        game.space(RING[placed])
    assert not game.spaces()
    game.spend().space(RING[count])
    assert game.tokens() == set(RING[: count + 1])


@component("drama_and_poetry")
def test_drama_and_poetry_slides_a_token_to_empty_land_of_any_difficulty():
    seat = holding("drama_and_poetry", 1, districts={"campus": "3,0"}, reinforced=["3,0"], caravans=["2,0"])
    spaces = [land("mountains", "4,0"), land("water", "3,1"), {"at": ["3,-1"], "resource": "oil"}]
    game = table(seat, spaces=spaces).card("culture").done().space("3,0")
    assert game.spaces() == {"4,0", "4,-1", "2,1"}
    game.space("4,0")
    assert game.tokens() == game.reinforced() == {"4,0"}
    assert game.state.tokens[at("4,0")].district == "campus"


@component("drama_and_poetry")
def test_a_slide_is_not_a_placement():
    seat = holding("drama_and_poetry", leader="inca", tokens=["3,0"])
    game = table(seat, spaces=[land("mountains", "4,0")]).card("culture").done().space("3,0", "4,0")
    assert turn_is_over(game)


@component("civil_service")
def test_civil_service_adds_a_token_on_allowed_terrain_next_to_any_friendly_space():
    game = table(holding("civil_service", 2), spaces=[land("forest", "2,-1")])
    game.card("culture").space("1,0", "-1,0")
    assert "2,-1" not in game.spaces()
    assert game.space("2,0").tokens() == {"1,0", "-1,0", "2,0"}
    assert turn_is_over(game)


def mass_media():
    rival = {"tokens": ["2,0", "3,0", "0,2"], "reinforced": ["-1,0"], "armies": ["0,2"]}
    return table(holding("mass_media", 1), rival, spaces=[land("mountains", "2,0")]).card("culture").done()


@component("mass_media")
def test_mass_media_exchanges_an_unshielded_token_within_two_on_any_terrain():
    game = mass_media()
    assert game.spaces() == {"2,0", "-1,0"}
    game.space("2,0")
    assert (game.tokens(0), game.tokens(1)) == ({"2,0"}, {"3,0", "0,2", "-1,0"})


@component("mass_media")
def test_mass_media_only_weakens_a_reinforced_token_and_may_be_skipped():
    game = mass_media().space("-1,0")
    assert (game.tokens(0), game.reinforced(1)) == (set(), set())
    assert mass_media().done().reinforced(1) == {"-1,0"}


@component("radio")
def test_radio_in_the_fifth_slot_takes_a_city_within_four_that_is_no_capital_and_has_no_army():
    rival = {"capital": "-3,0", "cities": ["4,0", "0,5", "0,-3"], "armies": ["0,-3"]}
    game = table(holding("radio"), rival).card("culture").done()
    assert game.spaces() == {"4,0"}
    game.space("4,0")
    assert (game.cities(0), game.cities(1)) == ({"0,0", "4,0"}, {"-3,0", "0,5", "0,-3"})
    assert turn_is_over(table(holding("radio", 4), rival).card("culture").done())


@component("humanism")
def test_humanism_places_next_to_friendly_spaces_and_then_pays_for_each_mature_city():
    seat = holding("humanism", 1, tokens=RING[1:], cities=["0,4"])
    game = table(seat, spaces=[land("hills", "2,-1")]).card("culture").space("1,0")
    assert "2,-1" not in game.spaces()
    game.space("2,0").card("science")
    assert (game.trade("science"), game.tokens()) == (1, {*RING, "2,0"})
    assert turn_is_over(game)


@component("state_workforce")
def test_state_workforce_in_the_fifth_slot_adds_a_token_on_mountains_next_to_a_friendly_space():
    def after_placing(slot):
        seat = holding("state_workforce", slot, tokens=["2,0"])
        return table(seat, spaces=[land("mountains", "3,0", "5,0")]).card("culture").done()

    game = after_placing(5)
    assert game.spaces() == {"3,0"}
    assert game.space("3,0").tokens() == {"2,0", "3,0"}
    assert turn_is_over(after_placing(4))
