import pytest

from roundhouse_proto.civilization.v1.moves_pb2 import PickDiplomacy
from tests.support.civilization.situations import (
    PLAIN_ATTACK,
    attacking,
    building,
    combat,
    defending,
    held,
    land,
    owning,
    pact,
    positions,
)
from tests.support.civilization.tables import at, table

component = pytest.mark.component


@component("oracle")
def test_the_oracle_swaps_two_neighbouring_cards():
    game = owning("oracle").card("science")
    assert positions(game) == {1, 3}
    assert (game.card(3).row()[2:4], game.step) == (["foreign_trade", "astrology"], "choose_card")


@component("great_library")
def test_the_great_library_gains_a_card_of_a_type_and_level_in_the_visited_row():
    game = owning("great_library", {"row": ["mathematics"]}, {"cities": ["2,0"], "row": ["flight"]})
    game.card("economy").space("2,0").card("culture").card("culture").done()
    assert game.ids() == {"flight", "astrology"}
    assert "flight" in game.component("flight").row()


@component("great_library")
def test_a_unique_card_counts_for_the_great_library_by_its_type_and_level():
    rival = {"leader": "zulu", "cities": ["2,0"], "row": ["scorched_earth"]}
    game = owning("great_library", {"row": ["flight"]}, rival)
    game.card("economy").space("2,0").card("culture").card("culture").done()
    assert game.ids() == {"iron_working"}


@component("pyramids")
def test_the_pyramids_raise_up_to_three_first_level_cards():
    game = building("pyramids", {"row": ["mathematics", "industry"]})
    assert positions(game) == {0, 1, 2, 3, 5}
    game.card("economy").card("military").card("industry")
    assert {"currency", "iron_working", "animal_husbandry"} < set(game.row())
    assert (len(game.figures("army")), game.seat) == (2, 1)


@component("pyramids", "oxford_university")
def test_oxford_does_not_change_which_card_the_pyramids_replace():
    game = building("pyramids", {"tokens": ["1,0"]}, wonders={"oxford_university": "1,0"})
    position = game.position("economy")
    assert (game.card("economy").row()[position], game.step) == ("currency", "upgrade_cards")


@component("porcelain_tower")
def test_the_porcelain_tower_raises_two_different_cards_by_a_level():
    game = building("porcelain_tower", {"row": ["flight", "mathematics", "industry"]}).card("science")
    assert positions(game) == {0, 1, 2, 5}
    assert {"replaceable_parts", "currency"} < set(game.card("economy").row())
    assert game.seat == 1


@component("porcelain_tower")
def test_a_raised_card_may_become_the_unique_one():
    game = building("porcelain_tower", {"leader": "zulu", "row": ["masonry", "industry"]})
    assert "scorched_earth" in game.card("military").component("scorched_earth").row()


@component("university_of_sankore")
def test_sankore_swaps_two_cards_other_than_science_after_a_card_was_replaced():
    game = owning("university_of_sankore", {"tech": 1}).card("science").component("currency")
    assert positions(game) == {1, 2, 3, 4, 5}
    game.card("growth").card("military")
    assert (game.position("military"), game.position("growth")) == (1, 5)
    assert owning("university_of_sankore", {"tech": 1}).card("science").done().seat == 1


@component("potala_palace")
def test_the_potala_palace_brings_three_available_cards_in_all():
    game = building("potala_palace", {}, {}, pact("embassy"))
    assert len(game.offered(PickDiplomacy)) == 9
    game.diplomacy("joint_war", 1).diplomacy("open_borders", 1).diplomacy("embassy", 2)
    assert (held(game), game.seat) == ({("joint_war", 1), ("open_borders", 1), ("embassy", 2)}, 1)


THREE_CARDS = [{"card": card, "giver": 1} for card in ("joint_war", "embassy", "open_borders")]


@component("potala_palace")
def test_the_potala_palace_allows_four_cards_of_one_rival():
    game = building("potala_palace", {"diplomacy": THREE_CARDS}).diplomacy("defensive_pact", 1)
    assert (len(held(game)), game.seat) == (4, 1)


@component("potala_palace")
def test_losing_the_potala_palace_returns_cards_down_to_one():
    game = defending({"diplomacy": THREE_CARDS}, wonders={"potala_palace": "2,0"})
    assert held(game.diplomacy("joint_war", 1).diplomacy("embassy", 1)) == {("open_borders", 1)}


@component("oxford_university")
def test_oxford_lets_a_gained_card_replace_any_card_but_science():
    game = owning("oxford_university", {"tech": 1}).card("science").component("currency")
    assert positions(game) == {0, 1, 3, 4, 5}
    assert {"currency", "foreign_trade"} < set(game.card("military").row())
    assert (game.figures("army"), game.figures("caravan")) == ([], [None, None])
    assert "foreign_trade" not in table({"tech": 1}).card("science").component("currency").row()


STATION = "amundsen_scott_research_station"


@component("amundsen_scott_research_station")
def test_the_research_station_brings_its_own_edge_city_and_two_tokens_on_any_terrain():
    game = building(
        STATION,
        {"row": ["industry", "military"]},
        wonders={"petra": "0,0", "alhambra": "0,6"},
        spaces=[land("mountains", "6,0", "5,0")],
    )
    assert game.spaces() & {"6,0", "5,0", "0,6", "-5,6", "0,0"} == {"6,0"}
    game.space("6,0", "5,0", "5,1")
    assert (game.cities(), game.tokens(), game.seat) == ({"0,0", "6,0"}, {"5,0", "5,1"}, 1)
    assert game.state.wonders[at("6,0")] == STATION


@component("amundsen_scott_research_station")
def test_the_research_station_needs_an_unused_city():
    cities = ["2,0", "4,0", "0,2", "0,4", "-2,0", "-4,0", "0,-2"]
    for count, offered in ((6, True), (7, False)):
        player = {"cities": cities[:count], "resources": ["mercury"] * 4}
        game = table(player, on_offer=[STATION, "petra", "stonehenge"]).card("industry")
        assert (STATION in game.ids()) == offered


@component("kremlin")
@pytest.mark.parametrize(
    ("rival", "bonus"),
    [
        ({"tokens": ["2,0"]}, 4),
        ({"tokens": ["2,0"], "reinforced": ["5,0"]}, 0),
        ({"caravans": ["2,0"]}, 0),
    ],
)
def test_the_kremlin_adds_four_against_the_space_of_a_less_reinforced_rival(rival, bonus):
    game = attacking({"reinforced": ["-1,0"]}, rival, wonders={"kremlin": "0,0"})
    assert combat(game).attack == PLAIN_ATTACK + bonus


@component("kremlin")
def test_the_kremlin_compares_with_the_holder_of_the_space_whatever_the_target():
    third = {"caravans": ["2,0"], "reinforced": ["5,0", "0,5"]}
    game = attacking({"reinforced": ["-1,0"]}, None, third, wonders={"kremlin": "0,0"})
    assert combat(game.figure("caravan", of=2)).attack == PLAIN_ATTACK + 4
