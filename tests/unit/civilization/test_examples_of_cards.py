"""Worked examples of the focus row and of its peaceful cards. The number is the example's."""

import pytest

from roundhouse_civilization.rules.components import WONDERS
from roundhouse_civilization.rules.core.industry import cost
from roundhouse_proto.civilization.v1 import moves_pb2 as moves
from tests.support.civilization.situations import (
    RING,
    after_round,
    diplomacy,
    idle,
    land,
    slot,
    slots_used,
    types,
)
from tests.support.civilization.tables import at, table


def test_e2_monarchy_lifts_irrigation_from_the_third_slot_to_the_fifth():
    player = {"row": slot(3, "irrigation"), "government": "monarchy", "tokens": [*RING[1:], "2,0"]}
    game = table(player, spaces=[land("mountains", "1,0")])
    right = game.row()[4:]
    game.card("growth").option("district").component("campus").space("1,0")
    assert game.state.tokens[at("1,0")].district == "campus"
    assert (slots_used(game), game.row()[0], game.row()[4:]) == ([5], "irrigation", right)
    assert game.state.players[0].row[0].government

    game = table(player).card("growth").option("reinforce").space(*RING[1:])
    assert (game.reinforced(), game.seat) == (set(RING[1:]), 1)


def test_e5_rome_resolves_early_empire_at_four_and_resets_it():
    game = table({"leader": "rome"})
    assert game.row() == ["irrigation", "astrology", "foreign_trade", "masonry", "early_empire", "pottery"]
    game.card("early_empire").done()
    assert slots_used(game) == [4]
    assert game.row() == ["early_empire", "irrigation", "astrology", "foreign_trade", "masonry", "pottery"]


def test_e6_a_caravan_with_currency_defeats_a_barbarian_and_goes_on():
    player = {"row": slot(3, "currency"), "caravans": ["0,1"]}
    game = table(player, spaces=[land("hills", "1,1")], barbarians={"A": "1,1"})
    game.card("currency").figure("caravan").space("1,1")
    assert (game.barbarians(), game.state.rolls) == ({}, 0)
    assert not any(held.trade for held in game.state.players[0].row)
    assert "4,1" in game.spaces()
    assert "5,1" not in game.spaces()


def test_e9_the_maracana_resolves_and_resets_economy_before_the_chosen_card():
    row = ["growth", "science", "culture", "military", "economy", "industry"]
    game = table({"row": row}, wonders={"estadio_do_maracana": "0,0"})
    game.option("economy_first").done().card("military").done()
    assert slots_used(game) == [4, 4]
    assert types(game) == ["military", "economy", "growth", "science", "culture", "industry"]


@pytest.mark.parametrize(("number", "reached"), [(2, False), (3, True)])
def test_e11_the_path_to_a_city_needs_allowed_terrain_and_no_rival_space(number, reached):
    game = table({"row": slot(number, "pottery")}, {"tokens": ["0,1"]}, spaces=[land("forest", "1,0")])
    assert ("1,1" in game.card("pottery").spaces()) == reached


def test_e12_trade_tokens_do_not_open_harder_terrain():
    spaces = [land("desert", "1,0"), land("forest", "0,1"), land("mountains", "-1,0")]
    game = table({"row": slot(4, "culture"), "trade": {"culture": 3}}, spaces=spaces).card("culture")
    assert game.spaces() == set(RING) - {"-1,0"}
    assert game.space("1,0", "0,1").spend().spaces() == {"1,-1", "0,-1", "-1,1"}


@pytest.mark.parametrize(("position", "number"), [(0, 2), (1, 3), (5, 5)])
def test_e13_a_shift_counts_positions(position, number):
    row = ["growth", "science", "economy", "industry", "military"]
    row.insert(position, "culture")
    assert slots_used(table({"row": row, "government": "republic"}).card("culture")) == [number]


def test_e14_two_level_spaces_give_two_cards():
    game = table({"row": slot(4, "astrology"), "tech": 2}).card("astrology")
    game.component("currency").component("iron_working")
    assert (game.player().tech, game.seat) == (6, 1)
    assert {"currency", "iron_working"} < set(game.row())


def test_e15_past_24_the_dial_offers_a_fourth_level_card_and_stops_on_15():
    game = table({"row": ["astrology"], "tech": 22}).card("astrology").component("flight")
    assert (game.player().tech, game.seat) == (15, 1)
    assert "flight" in game.row()


def test_e16_a_wonder_is_paid_with_its_own_two_resources_and_a_natural_wonder_is_kept():
    player = {
        "row": slot(4, "pottery"),
        "trade": {"pottery": 1},
        "resources": ["mercury", "marble", "marble"],
        "tokens": ["1,0"],
    }
    game = table(player, spaces=[{"at": ["1,0"], "natural_wonder": "mt_everest"}], on_offer=["pyramids"])
    game.card("pottery").component("pyramids")
    assert {move.token for move in game.offered(moves.Spend)} == {"trade", "mercury", "mt_everest"}
    game.spend("mt_everest").spend("mercury")
    assert game.state.wonders == {(0, 0): "pyramids"}
    assert (game.trade("industry"), list(game.player().resources)) == (0, ["marble", "marble"])
    assert list(game.player().natural_wonders) == ["mt_everest"]


def test_e17_an_unbuilt_wonder_gets_cheaper_and_then_leaves():
    game, prices = table(on_offer=["oracle"], coming_wonders=["great_library"]), []
    for _ in range(7):
        wonder = WONDERS[game.state.on_offer["science"]]
        prices.append((wonder.id, cost(game.state, 0, wonder)))
        idle(idle(game)).finish()
    fresh = ("great_library", WONDERS["great_library"].cost)
    assert prices == [("oracle", 8)] * 3 + [("oracle", 7)] * 3 + [fresh]


def test_e18_one_caravan_a_turn_arrives_at_a_city_state():
    player = {"row": ["currency"], "trade": {"science": 2}, "caravans": ["1,0", "1,1"]}
    game = table(player, spaces=[{"at": ["2,0"], "city_state": "seoul"}])
    game.card("currency").figure("caravan").space("2,0").diplomacy("seoul")
    assert (game.figures("caravan"), game.trade("science"), diplomacy(game)) == ([None, "1,1"], 3, ["seoul"])
    assert "2,1" in game.spaces()
    assert "2,0" not in game.spaces()


def test_e25_a_district_arrives_unreinforced_and_a_trade_token_may_reinforce_it():
    player = {"row": slot(2, "irrigation"), "trade": {"growth": 1}, "reinforced": ["1,0"]}
    game = table(player, spaces=[land("hills", "1,0")]).card("growth").component("campus").space("1,0")
    assert (game.state.tokens[1, 0].district, game.reinforced()) == ("campus", set())
    game.spend().space("1,0")
    assert (game.tokens(), game.reinforced(), game.trade("growth")) == ({"1,0"}, {"1,0"}, 0)


def test_e26_a_campus_counts_friendly_mountains_with_its_own():
    player = {"districts": {"campus": "1,0"}, "tokens": ["2,0"]}
    game = after_round(2, player, spaces=[land("mountains", "1,0", "2,0", "1,1", "2,-1")])
    assert game.trade("science") == 2


@pytest.mark.parametrize(("leader", "spent", "placed"), [("france", 1, 5), ("", 0, 2)])
def test_e29_culture_tokens_add_up(leader, spent, placed):
    player = {"leader": leader, "row": ["early_empire"], "trade": {"culture": spent}, "cities": ["3,0"]}
    game = table(player, wonders={"terracotta_army": "0,0", "alhambra": "3,0"}).card("culture")
    game.space(*RING[: placed - spent])
    if spent:
        game.spend().space(RING[-1])
    assert (len(game.tokens()), game.seat) == (placed, 1)


def test_e30_drama_and_poetry_slides_a_token_onto_any_terrain():
    game = table({"row": slot(1, "drama_and_poetry"), "tokens": ["1,0"]}, spaces=[land("mountains", "2,0")])
    assert game.card("culture").done().space("1,0", "2,0").tokens() == {"2,0"}


def test_e31_under_a_pact_mass_media_may_weaken_a_token_but_not_take_one():
    player = {"row": ["mass_media"], "diplomacy": [{"card": "non_aggression_pact", "giver": 1}]}
    game = table(player, {"reinforced": ["2,0"], "tokens": ["0,2"]}).card("culture").done()
    assert game.spaces() == {"2,0"}
    assert (game.space("2,0").reinforced(1), game.tokens(1)) == (set(), {"2,0", "0,2"})


def test_e32_each_player_uses_all_their_districts_before_the_next():
    first = {"districts": {"theater_square": "1,0", "encampment": "0,1"}}
    fourth = {"districts": {"theater_square": "-5,0", "encampment": "-5,1"}}
    game = after_round(2, first, {"districts": {"theater_square": "-5,5"}}, {}, fourth)
    asked = []
    while game.state.round == 2:
        asked.append((game.seat, game.step))
        game.component("theater_square") if game.step == "order_effects" else game.done()
    both = ["order_effects", "place_tokens", "reinforce_one"]
    assert asked == [*((0, step) for step in both), (1, "place_tokens"), *((3, step) for step in both)]


def test_e33_oxford_puts_a_second_science_card_in_place_of_culture():
    game = table({"tech": 2, "trade": {"culture": 2}}, wonders={"oxford_university": "0,0"})
    game.card("astrology").component("mathematics").card("early_empire")
    assert (types(game).count("science"), types(game).count("culture")) == (2, 0)
    assert game.trade("mathematics") == 2
