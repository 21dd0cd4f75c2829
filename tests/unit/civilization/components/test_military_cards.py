"""The military cards."""

import pytest

from tests.support.civilization.situations import farthest, holding, land, totals, turn_is_over
from tests.support.civilization.tables import table

component = pytest.mark.component
CARDS = pytest.mark.parametrize(
    ("card", "armies", "movement", "water", "bonus"),
    [
        pytest.param("masonry", 1, 3, False, 0, marks=component("masonry")),
        pytest.param("iron_working", 2, 4, False, 0, marks=component("iron_working")),
        pytest.param("mass_production", 2, 5, True, 2, marks=component("mass_production")),
        pytest.param("flight", 2, 6, True, 3, marks=component("flight")),
        pytest.param("siege_tactics", 2, 5, True, 2, marks=component("siege_tactics")),
        pytest.param("horseback_riding", 1, 6, False, 0, marks=component("horseback_riding")),
        pytest.param("scorched_earth", 2, 4, False, 0, marks=component("scorched_earth")),
    ],
)


@CARDS
def test_a_military_card_moves_each_of_its_armies_and_adds_to_their_attacks(
    card, armies, movement, water, bonus
):
    spaces = [
        {"at": ["0,0"], "radius": 7},
        land("water", "0,1"),
        land("desert", "-1,0"),
        land("forest", "0,-1"),
    ]
    game = table(holding(card, 3), {"caravans": ["0,-1"]}, spaces=spaces, dice=[1, 6]).card("military")
    assert farthest(game) == movement
    assert game.spaces() & {"0,1", "-1,0"} == ({"0,1"} if water else set())
    game.space(*[f"{movement},0"] * (armies - 1), "0,-1")
    assert totals(game) == (1 + 3 + bonus, 6 + 3)
    assert game.figures("army") == [f"{movement},0"] * (armies - 1) + [None]


@component("iron_working")
@pytest.mark.parametrize(("card", "attack"), [("iron_working", 6), ("masonry", 4)])
def test_iron_working_adds_two_against_a_barbarian(card, attack):
    game = table(holding(card, 3), spaces=[{"at": ["1,0"], "barbarian": "A"}], dice=[1, 4])
    assert totals(game.card("military").space("1,0")) == (attack, 5)


def after_a_defeat(card, dice):
    seat = holding(card, 1, armies=["3,0", "0,3"])
    game = table(seat, {"tokens": ["4,0"]}, dice=[1, 6, *dice])
    return game.card("military").figure("army", 0).space("4,0")


@component("mass_production")
def test_mass_production_sends_a_defeated_army_out_again_before_the_other_moves():
    game = after_a_defeat("mass_production", [6, 1]).figure("army", 0)
    assert farthest(game) == 5
    game.space("4,0").space("0,4").done()
    assert (game.tokens(), game.figures("army")) == ({"4,0"}, ["4,0", "0,4"])
    assert turn_is_over(after_a_defeat("iron_working", []).done())


@component("mass_production")
def test_mass_production_gives_one_second_move_which_may_come_last():
    game = after_a_defeat("mass_production", [1, 6]).figure("army", 1).done().figure("army", 0).space("4,0")
    assert game.figures("army") == [None, "0,3"]
    assert turn_is_over(game)


@component("mass_production")
def test_mass_production_gives_no_further_second_move_when_it_resolves_twice():
    game = table(
        holding("mass_production"), {"cities": ["2,0"]}, wonders={"venetian_arsenal": "0,0"}, dice=[1, 6] * 3
    )
    game.card("military").done().space("2,0").figure("army", 1).done()
    game.card("military").done().space("2,0")
    assert totals(game) == (1 + 1 + 2, 8)
    assert turn_is_over(game)


def corridor(card, rival, icon):
    """A map whose only path east is through 1,0."""
    spaces = [{"at": ["0,0", "1,0", "2,0", "9,9"]}, {"at": ["1,0"], **icon}]
    seat = holding(card, capital="0,0")
    return table(seat, {"capital": "9,9"} | rival, meadow=False, spaces=spaces, dice=[6, 1]).card("military")


@component("flight")
@pytest.mark.parametrize(
    ("rival", "icon", "passes"),
    [
        ({"tokens": ["1,0"]}, {}, True),
        ({"caravans": ["1,0"]}, {}, True),
        ({}, {"barbarian": "A"}, True),
        ({}, {"city_state": "kabul"}, True),
        ({"tokens": ["1,0"], "caravans": ["1,0"]}, {}, True),
        ({"reinforced": ["1,0"]}, {}, False),
        ({"tokens": ["1,0"], "armies": ["1,0"]}, {}, False),
        ({"cities": ["1,0"]}, {}, False),
        ({}, {"fort": True}, False),
    ],
)
def test_flight_passes_a_space_only_if_all_that_is_hostile_there_is_on_its_list(rival, icon, passes):
    assert ("2,0" in corridor("flight", rival, icon).spaces()) == passes
    assert "2,0" not in corridor("mass_production", rival, icon).spaces()


@component("flight")
def test_an_army_with_flight_attacks_where_it_stops_and_not_where_it_passes():
    assert corridor("flight", {"tokens": ["1,0"]}, {}).space("1,0").tokens(0) == {"1,0"}
    assert corridor("flight", {"tokens": ["1,0"]}, {}).space("2,0").tokens(1) == {"1,0"}


@component("siege_tactics")
@pytest.mark.parametrize(
    ("card", "defender", "each"),
    [("siege_tactics", "", 0), ("siege_tactics", "china", 1), ("mass_production", "", 1)],
)
def test_siege_tactics_takes_one_from_the_worth_of_each_reinforced_token(card, defender, each):
    game = table(holding(card), {"leader": defender, "reinforced": ["2,0", "3,0"]}, dice=[1, 1])
    assert totals(game.card("military").space("2,0")) == (8, 2 + 2 * each)


@component("siege_tactics")
def test_siege_tactics_leaves_reinforced_tokens_alone_on_a_rivals_turn():
    seat = holding("siege_tactics", reinforced=["2,0"])
    game = table(seat, holding("masonry", armies=["3,0"]), turn=1, dice=[1, 1])
    assert totals(game.card("military").space("2,0")) == (6, 3)


def after_beating_a_token():
    game = table(holding("scorched_earth"), {"tokens": ["2,0", "6,0"]}, dice=[6, 1, 6, 1])
    return game.card("military").space("2,0")


@component("scorched_earth")
def test_scorched_earth_destroys_a_beaten_token_for_a_second_full_move_once_in_a_turn():
    game = after_beating_a_token().option("scorch").space("6,0").done()
    assert (game.tokens(0), game.tokens(1), game.figures("army")[0]) == ({"6,0"}, set(), "6,0")


@component("scorched_earth")
def test_scorched_earth_may_take_the_space_as_usual():
    game = after_beating_a_token().option("exchange").done()
    assert game.tokens(0) == {"2,0"}
    assert turn_is_over(game)
