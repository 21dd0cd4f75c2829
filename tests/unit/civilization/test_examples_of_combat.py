"""Worked examples of attacks, barbarians and claims. The number is the example's."""

import pytest

from tests.support.civilization.situations import (
    EAST,
    RING,
    SOUTH_EAST,
    after_round,
    attack,
    claims,
    idle,
    land,
    slot,
    totals,
)
from tests.support.civilization.tables import table

POPULOUS = "populous_preservationist"
OTHERS = ["warmonger_paranoid", "civilized_money_grubber"]


def test_e1_an_army_that_beats_an_army_in_a_city_steps_back():
    attacker = {"leader": "england", "row": slot(4, "masonry"), "armies": ["2,0"]}
    defender = {"leader": "zulu", "cities": ["3,0"], "armies": ["3,0"]}
    game = attack("3,0", attacker, defender, (3, 4), spaces=[land("hills", "3,0")]).figure("army", of=1)
    assert totals(game) == (7, 6)
    assert (game.figures("army"), game.figures("army", 1)) == (["2,0"], [None])
    assert "3,0" in game.cities(1)


@pytest.mark.parametrize(("piece", "adds"), [("cities", 10), ("tokens", 5)])
def test_e3_a_city_doubles_its_terrain(piece, adds):
    game = attack("2,0", {}, {piece: ["2,0"]}, spaces=[land("mountains", "2,0")])
    assert totals(game)[1] == 1 + adds


def test_e7_a_barbarian_frees_a_natural_wonder():
    spaces = [{"at": ["1,0"], "natural_wonder": "mt_everest"}]
    player = {"tokens": ["1,0"], "row": ["culture"]}
    game = after_round(1, player, spaces=spaces, barbarians={"A": "0,1"}, dice=[1, 1])
    assert (game.tokens(), list(game.player().natural_wonders)) == (set(), [])
    assert game.barbarians() == {"A": "1,0"}
    while game.state.round < 5:
        idle(game).finish()
    assert list(game.card("culture").space("1,0").player().natural_wonders) == ["mt_everest"]


@pytest.mark.parametrize(("piece", "goes_to", "holder"), [("cities", "1,0", 0), ("tokens", "3,0", None)])
def test_e8_petra_turns_a_barbarian_from_a_city_but_not_from_a_plain_token(piece, goes_to, holder):
    game = after_round(1, {piece: ["3,0"]}, wonders={"petra": "0,0"}, barbarians={"A": "2,0"}, dice=[EAST])
    assert (game.barbarians(), game.state.holder((3, 0))) == ({"A": goes_to}, holder)


def test_e10_the_attacker_spends_first_and_loses_a_tie():
    attacker = {"row": slot(3, "masonry"), "trade": {"military": 2}}
    defender = {"tokens": ["2,0"], "trade": {"military": 1}}
    game = attack("2,0", attacker, defender, (4, 4), spaces=[land("forest", "2,0")])
    assert game.spend(use="add").done().seat == 1
    game.spend(use="add")
    assert (totals(game), game.figures("army"), game.tokens(1)) == ((8, 8), [None], {"2,0"})
    assert (game.trade("military"), game.step) == (1, "choose_card")


def test_e19_a_city_falls_with_its_armies_and_leaves_its_tokens():
    defender = {"row": ["flight"], "cities": ["3,0"], "reinforced": ["4,0", "3,1"], "armies": ["3,0", "3,0"]}
    scenario = {"spaces": [land("forest", "3,0")], "wonders": {"terracotta_army": "0,0"}, "dice": [5, 4]}
    game = table({"row": ["flight"]}, defender, **scenario).card("flight").space("3,0").option("city")
    assert (totals(game), game.cities()) == ((15, 14), {"0,0", "3,0"})
    assert (game.figures("army")[0], game.figures("army", 1)) == ("3,0", [None, None])
    assert game.reinforced(1) == {"4,0", "3,1"}


def test_e20_a_barbarian_on_a_fort_is_the_target():
    scenario = {"spaces": [{"at": ["2,0"], "fort": True}], "barbarians": {"A": "2,0"}}
    game = attack("2,0", {"row": slot(3, "masonry"), "armies": ["1,0"]}, dice=(4, 3), **scenario)
    game.card("science")
    assert (totals(game), game.barbarians(), game.trade("science")) == ((7, 6), {}, 1)
    assert (game.figures("army"), game.cities()) == (["1,0"], {"0,0"})
    assert "2,0" not in table({"row": slot(2, "masonry")}, **scenario).card("military").spaces()


def test_e21_a_beaten_capital_gives_up_two_trade_tokens_and_its_wonder():
    attacker = {"armies": ["-5,5"], "cities": ["3,0"]}
    game = attack("-6,6", attacker, {"trade": {"science": 3}}, wonders={"colossus": "-6,6", "petra": "0,0"})
    game.card("science", of=1).card("culture").card("science", of=1).card("culture")
    assert (game.trade("culture"), game.trade("science", 1), game.state.wonders[3, 0]) == (2, 1, "colossus")
    assert (game.cities(1), game.figures("army"), game.step) == ({"-6,6"}, ["-5,5"], "choose_card")


def test_e22_an_army_takes_the_barbarians_blow():
    game = after_round(1, {"reinforced": ["3,0"], "armies": ["3,0"]}, barbarians={"A": "2,0"}, dice=[EAST])
    assert (game.figures("army"), game.reinforced(), game.barbarians()) == ([None], {"3,0"}, {"A": "2,0"})


def test_e23_barbarians_cross_water_and_turn_at_the_edge():
    spaces = [land("water", "1,1", "2,1"), land("hills", "3,1"), land("desert", "5,0")]
    game = after_round(1, spaces=spaces, barbarians={"A": "0,1", "B": "6,0"}, dice=[EAST])
    assert game.barbarians() == {"A": "3,1", "B": "5,0"}


def test_e24_of_two_barbarians_in_a_space_the_later_letter_moves_on():
    game = after_round(1, {"tokens": ["5,1"]}, barbarians={"A": "4,0", "B": "6,0"}, dice=[EAST, SOUTH_EAST])
    assert (game.barbarians(), game.tokens()) == ({"A": "5,0", "B": "5,1"}, set())


def test_e28_a_fort_card_goes_with_the_fort_and_other_claims_stay():
    islands = ["10,0", "12,0", "14,0"]
    cards = ["fortified", "expeditionary", POPULOUS, *OTHERS]
    leader = {"cities": [*islands, "-4,4"], "claims": OTHERS, "tokens": RING}
    spaces = [land("grassland", *islands), land("water", "-3,4", "-3,3", "-4,3", "-5,4", "-5,5", "-4,5")]
    rival = {"row": ["flight"], "armies": ["-6,5"]}
    game = table(
        leader, rival, spaces=[*spaces, {"at": ["-4,4"], "fort": True}], victory_cards=cards, dice=[6, 1]
    )
    assert claims(game) == {"fortified", POPULOUS, *OTHERS}
    idle(game).card("flight").figure("army").space("-4,4").finish()
    assert (claims(game), claims(game, 1)) == ({POPULOUS, *OTHERS}, {"fortified"})
    assert (game.game.finished, game.state.round) == (False, 2)
