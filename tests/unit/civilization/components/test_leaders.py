"""The leaders' abilities, but for those that name a rival."""

import pytest

from roundhouse_proto.civilization.v1.moves_pb2 import Spend
from tests.support.civilization.situations import (
    RING,
    district_event,
    holding,
    land,
    totals,
    turn_is_over,
)
from tests.support.civilization.tables import table

component = pytest.mark.component
GOBUSTAN = [{"at": ["1,0"], "natural_wonder": "gobustan"}]
BARBARIAN = [{"at": ["1,0"], "barbarian": "A"}]
WIN, LOSE = [6, 1], [1, 6]


def attack(seat, rival, space="2,0", dice=(1, 1), **scenario):
    game = table(holding("masonry", **seat), rival, dice=list(dice), **scenario)
    return game.finish().card("military").space(space)


def america(card, **seat):
    return holding(card, leader="america", tokens=["1,0"], **{"lodged": {"gobustan": card}} | seat)


@component("america")
def test_america_lays_a_natural_wonder_that_it_gains_on_a_card():
    game = table(holding("culture", leader="america"), spaces=GOBUSTAN).card("culture").space("1,0")
    game.card("science").done().card("culture").done()
    assert game.card("science").spend("gobustan").card("military").player().tech == 2 + 1


@component("america")
def test_americas_natural_wonder_is_a_fourth_trade_token_once_in_a_turn_and_then_moves():
    game = table(america("science", trade={"science": 3}), spaces=GOBUSTAN).card("science")
    game.spend("gobustan").card("science")
    assert [way.token for way in game.offered(Spend)] == ["trade"]
    assert game.spend().spend().spend().player().tech == 5 + 4


@component("america")
def test_americas_natural_wonder_is_a_resource_from_any_card():
    game = table(america("industry", lodged={"gobustan": "growth"}), spaces=GOBUSTAN, on_offer=["petra"])
    game.card("industry").component("petra").card("culture")
    assert game.state.wonders == {(0, 0): "petra"}
    assert game.state.players[0].row[game.position("culture")].lodged == ("gobustan",)


@component("america")
def test_americas_natural_wonder_defends_from_the_military_card_and_cannot_be_plundered():
    rival = holding("masonry", armies=["-1,0"])
    game = table(america("military"), rival, spaces=GOBUSTAN, turn=1, dice=WIN).card("military").space("0,0")
    game.spend("gobustan", "add").card("military")
    assert (totals(game), game.step) == ((11, 1 + 2 + 1), "choose_card")


@component("aztec")
def test_the_aztecs_swap_any_two_cards_after_a_won_attack():
    game = attack({"leader": "aztec"}, {"tokens": ["2,0"]}, dice=WIN)
    first, *middle, last = game.row()
    assert game.card(0).card(5).row() == [last, *middle, first]
    assert first == "masonry"
    assert turn_is_over(attack({"leader": "aztec"}, {"tokens": ["2,0"]}, dice=LOSE))


@component("china")
@pytest.mark.parametrize(("attacker", "defender", "each"), [("", "china", 2), ("china", "", 1)])
def test_chinas_reinforced_tokens_are_worth_two_to_its_own_defence(attacker, defender, each):
    game = attack({"leader": attacker}, {"leader": defender, "reinforced": ["2,0", "3,0"]})
    assert totals(game) == (6, 2 + 2 * each)


@component("egypt")
@pytest.mark.parametrize(("leader", "offered"), [("egypt", {"petra"}), ("", set())])
def test_egypt_pays_one_less_for_a_wonder(leader, offered):
    game = table(holding("industry", leader=leader, trade={"industry": 1}), on_offer=["petra", "oracle"])
    assert game.card("industry").ids() & {"petra", "oracle"} == offered


def england(*spaces, **rival):
    tile = {"at": ["2,0", "3,0", "5,0"], "tile": "east"}
    return table(holding("industry", leader="england"), rival, spaces=[tile, *spaces]).card("industry")


@component("england")
def test_england_puts_a_reinforced_token_beside_the_first_city_of_a_tile_despite_a_city_state():
    game = england({"at": ["5,0"], "city_state": "kabul"}, land("mountains", "2,1")).space("2,0")
    assert game.spaces() == {"1,0", "3,0", "2,1", "2,-1", "1,1", "3,-1"}
    assert game.space("2,1").reinforced() == {"2,1"}


@component("england")
def test_england_gets_nothing_on_a_tile_with_a_rival_city_or_for_a_capture():
    assert turn_is_over(england(cities=["5,0"]).space("2,0"))
    game = attack({"leader": "england"}, {"cities": ["2,0"]}, spaces=[{"at": ["2,0"], "tile": "east"}])
    assert game.cities() == {"0,0", "2,0"}
    assert turn_is_over(game)


@component("france")
@pytest.mark.parametrize(
    ("wonders", "extra"),
    [
        ({}, 0),
        ({"petra": "0,0"}, 1),
        ({"petra": "0,0", "alhambra": "0,4"}, 2),
        ({"ruhr_valley": "0,0", "petra": "0,4"}, 3),
    ],
)
def test_france_places_more_tokens_by_the_era_of_its_latest_wonder(wonders, extra):
    game = table(holding("culture", leader="france", cities=["0,4"]), wonders=wonders).card("culture")
    assert game.space(*RING[: 2 + extra]).tokens() == set(RING[: 2 + extra])
    assert turn_is_over(game)


@component("georgia")
@pytest.mark.parametrize(
    ("leader", "allies", "tech"),
    [
        ("georgia", ["palenque"], 3),
        ("georgia", ["palenque", "seoul"], 3),
        ("georgia", ["kabul"], 2),
        ("", ["palenque"], 2),
    ],
)
def test_georgia_shifts_a_card_once_for_allies_of_its_type(leader, allies, tech):
    seat = holding("science", 2, leader=leader, diplomacy=[{"card": ally} for ally in allies])
    spaces = [{"at": [f"4,{-row}"], "city_state": ally} for row, ally in enumerate(allies)]
    assert table(seat, spaces=spaces).card("science").player().tech == tech


@component("inca")
def test_the_inca_chain_tokens_along_mountains():
    game = table(holding("culture", leader="inca"), spaces=[land("mountains", "1,0", "2,0")]).card("culture")
    assert game.space("1,0", "2,0", "3,0", "0,1").tokens() == {"1,0", "2,0", "3,0", "0,1"}
    assert turn_is_over(game)


@component("inca")
def test_an_inca_district_on_mountains_brings_a_token_too():
    game = table(holding("growth", leader="inca"), spaces=[land("mountains", "1,0")]).card("growth")
    assert game.component("campus").space("1,0", "2,0").tokens() == {"1,0", "2,0"}


@component("indonesia")
@pytest.mark.parametrize(
    ("leader", "card", "reached"),
    [("indonesia", "economy", {"6,0", "-6,0"}), ("indonesia", "military", {"6,0"}), ("", "economy", set())],
)
def test_indonesia_enters_water_and_its_caravans_sail_between_edges(leader, card, reached):
    seat = holding(card, leader=leader, caravans=["5,0"], armies=["5,0"])
    waters = ["6,0", "-6,0", "0,-4"]
    assert table(seat, spaces=[land("water", *waters)]).card(card).spaces() & set(waters) == reached


@component("japan")
@pytest.mark.parametrize(
    ("leader", "slot", "open"), [("japan", 3, {"6,0", "4,0"}), ("japan", 2, set()), ("", 3, set())]
)
def test_japan_treats_coastal_desert_and_mountains_as_difficulty_three(leader, slot, open):
    spaces = [
        land("mountains", "6,0", "5,-1"),
        land("desert", "4,0"),
        land("water", "3,0"),
        {"at": ["5,1"], "natural_wonder": "gobustan"},
    ]
    game = table(holding("culture", slot, leader=leader, cities=["5,0"]), spaces=spaces).card("culture")
    assert game.spaces() & {"6,0", "5,-1", "4,0", "5,1"} == open


@component("japan")
@pytest.mark.parametrize(("attacker", "defender", "difficulty"), [("japan", "", 3), ("", "japan", 5)])
def test_japans_coast_is_easier_only_on_its_own_turn(attacker, defender, difficulty):
    spaces = [land("mountains", "2,0"), land("water", "3,0")]
    game = attack({"leader": attacker}, {"leader": defender, "tokens": ["2,0"]}, spaces=spaces)
    assert totals(game) == (6, 1 + difficulty)


@component("netherlands")
@pytest.mark.parametrize(
    ("district", "card"),
    [("campus", "science"), ("commercial_hub", "economy"), ("industrial_zone", "industry")],
)
@pytest.mark.parametrize(("leader", "earned"), [("netherlands", 2), ("", 0)])
def test_dutch_districts_count_each_water_beside_them_once_as_any_terrain(district, card, leader, earned):
    seat = {"leader": leader, "districts": {district: "3,0"}}
    assert district_event(seat, spaces=[land("water", "4,0", "3,1", "5,0")]).trade(card) == earned


@component("netherlands")
@pytest.mark.parametrize(("leader", "sites"), [("netherlands", {"3,0", "4,0"}), ("", set())])
def test_the_dutch_industrial_zone_builds_from_its_water_but_not_on_it(leader, sites):
    seat = {"leader": leader, "districts": {"industrial_zone": "1,0"}, "trade": {"industry": 3}}
    assert district_event(seat, spaces=[land("water", "2,0")]).spaces() & {"2,0", "3,0", "4,0"} == sites


@component("nubia")
def test_nubia_uses_one_district_after_resetting_its_growth_card_only():
    def after(card):
        seat = {
            "leader": "nubia",
            "districts": {"campus": "3,0", "encampment": "4,0"},
            "reinforced": ["3,0", "4,0"],
        }
        return table(seat, spaces=[land("mountains", "3,0")]).card(card).done()

    game = after("growth").component("campus")
    assert game.trade("science") == 1
    assert turn_is_over(game)
    assert turn_is_over(after("culture"))


@component("rome")
@pytest.mark.parametrize(
    ("leader", "card", "reached"),
    [("rome", "economy", True), ("rome", "military", False), ("", "economy", False)],
)
def test_romes_caravans_set_out_from_any_of_its_cities(leader, card, reached):
    assert ("6,0" in table(holding(card, leader=leader, cities=["4,0"])).card(card).spaces()) == reached


@component("scythia")
@pytest.mark.parametrize(
    ("terrain", "difficulty", "bonus"), [("grassland", 1, 3), ("hills", 2, 3), ("forest", 3, 0)]
)
def test_scythia_adds_three_on_grassland_and_hills_on_both_sides(terrain, difficulty, bonus):
    rival, spaces = {"tokens": ["2,0"]}, [land(terrain, "2,0")]
    assert totals(attack({"leader": "scythia"}, rival, spaces=spaces)) == (6 + bonus, 1 + difficulty)
    assert totals(attack({}, rival | {"leader": "scythia"}, spaces=spaces)) == (6, 1 + difficulty + bonus)


@component("sumeria")
def test_sumeria_takes_a_resource_for_a_barbarian_defeated_by_any_means():
    sumeria = {"leader": "sumeria"}
    games = [
        attack(sumeria, {}, "1,0", spaces=BARBARIAN),
        table(holding("currency", **sumeria), spaces=BARBARIAN).card("economy").space("1,0"),
        district_event(sumeria | {"districts": {"encampment": "2,0"}}, spaces=BARBARIAN).space("1,0"),
    ]
    assert [game.component("oil").player().resources for game in games] == [["oil"]] * 3
    assert attack({}, {}, "1,0", spaces=BARBARIAN).step == "gain_trade"


@component("zulu")
@pytest.mark.parametrize(
    ("rival", "icon", "dice", "earned"),
    [
        ({"tokens": ["2,0"]}, {}, WIN, 1),
        ({}, {"fort": True}, WIN, 1),
        ({"cities": ["2,0"]}, {}, WIN, 2),
        ({"capital": "2,0"}, {}, WIN, 2),
        ({}, {"city_state": "seoul"}, WIN, 2),
        ({"cities": ["2,0"]}, {}, LOSE, 0),
    ],
)
def test_the_zulu_earn_on_military_for_each_win_and_double_for_cities(rival, icon, dice, earned):
    assert (
        attack({"leader": "zulu"}, rival, dice=dice, spaces=[{"at": ["2,0"], **icon}]).trade("military")
        == earned
    )
