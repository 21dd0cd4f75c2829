import pytest

from tests.support.civilization.situations import RING, attack, claims, diplomacy, land, slot, totals
from tests.support.civilization.tables import table

SEOUL = [{"at": ["2,0"], "city_state": "seoul"}]
FORT = [{"at": ["2,0"], "fort": True}]
SEVEN_CITIES = [f"{q},-4" for q in range(-2, 5)]
ALL_TOKENS = [f"{q},{r}" for q in range(-3, 4) for r in (-3, -2, 2, 3)] + RING[1:] + ["-2,0"]


def test_an_army_steps_back_to_where_it_stood_beside_a_rival_caravan():
    game = attack("-6,6", {"armies": ["-5,5"]}, {"caravans": ["-5,5"]})
    assert (game.figures("army"), game.figures("caravan", 1)) == (["-5,5"], ["-5,5"])


def test_conquering_a_city_state_recalls_its_cards():
    game = attack("2,0", {}, {"diplomacy": [{"card": "seoul"}]}, spaces=SEOUL)
    assert (totals(game), game.cities(), diplomacy(game, 1)) == ((11, 9), {"0,0", "2,0"}, [])


def test_a_conquered_city_state_is_a_trade_token_once_a_turn():
    game = table({"cities": ["2,0"], "row": slot(1, "science")}, spaces=SEOUL).card("science").spend("seoul")
    assert (game.player().tech, game.seat) == (2, 1)


def test_a_liberator_takes_a_card_and_leaves_the_wonder_unowned():
    game = attack("2,0", {}, {"cities": ["2,0"]}, spaces=SEOUL, wonders={"colossus": "2,0"}).option(
        "liberate"
    )
    assert (game.state.holder((2, 0)), game.state.wonders) == (None, {(2, 0): "colossus"})
    assert (diplomacy(game), game.figures("army")) == (["seoul"], ["1,0"])


def test_a_fort_defends_with_six_and_gives_its_card():
    game = attack("2,0", {}, spaces=FORT)
    assert (totals(game), claims(game)) == ((11, 7), {"fortified"})


def test_an_attacker_gives_back_the_defenders_cards_and_the_defender_keeps_theirs():
    attacker = {"diplomacy": [{"card": "embassy", "giver": 1}]}
    game = attack("2,0", attacker, {"tokens": ["2,0"], "diplomacy": [{"card": "embassy", "giver": 0}]})
    assert (diplomacy(game), diplomacy(game, 1)) == ([], ["embassy"])


def test_a_reroll_stands_even_when_it_is_worse():
    game = attack("2,0", {"trade": {"military": 1}}, {"tokens": ["2,0"]}, (4, 6, 1)).spend(use="reroll")
    assert (totals(game), game.figures("army")) == ((6, 7), [None])


def test_a_beaten_district_becomes_an_ordinary_token():
    game = attack("2,0", {}, {"districts": {"campus": "2,0"}, "reinforced": ["2,0", "3,0"]})
    assert (totals(game)[1], game.state.tokens[2, 0]) == (4, (0, False, ""))


def test_figures_on_their_card_do_not_defend_the_capital():
    assert totals(attack("-6,6", {"armies": ["-5,5"]}))[1] == 1 + 2


@pytest.mark.parametrize(("tokens", "starts"), [(["11,0"], True), ([], False)])
def test_figures_start_from_a_city_only_while_it_is_mature(tokens, starts):
    game = table({"cities": ["10,0"], "tokens": tokens}, spaces=[land("grassland", "10,0", "11,0")])
    assert ("11,0" in game.card("military").spaces()) == starts


def test_a_city_needs_a_site_clear_of_resources_rivals_and_neighbouring_forts():
    spaces = [*FORT, {"at": ["0,2"], "resource": "oil"}]
    game = table({}, {"armies": ["-2,0"], "caravans": ["0,-2"]}, spaces=spaces).card("industry")
    assert "0,-2" in game.spaces()
    assert game.spaces().isdisjoint({*RING, "2,0", "1,1", "0,2", "-2,0"})


def test_no_city_is_built_beyond_the_eighth():
    assert table({"cities": SEVEN_CITIES[1:]}).card("industry").spaces()
    assert not table({"cities": SEVEN_CITIES}).card("industry").spaces()


def test_with_no_city_left_a_conqueror_may_give_one_up():
    game = attack("2,0", {"cities": SEVEN_CITIES}, spaces=FORT)
    assert game.spaces() == set(SEVEN_CITIES)
    assert game.space(SEVEN_CITIES[0]).cities() == {"0,0", "2,0", *SEVEN_CITIES[1:]}


def test_with_no_city_given_up_a_beaten_city_is_destroyed_and_a_fort_stays_free():
    game = attack("2,0", {"cities": SEVEN_CITIES}, {"cities": ["2,0"]}).done()
    assert (game.state.holder((2, 0)), game.figures("army")) == (None, ["2,0"])
    game = attack("2,0", {"cities": SEVEN_CITIES}, spaces=FORT).done()
    assert (game.state.holder((2, 0)), game.figures("army")) == (None, ["1,0"])


def test_with_no_token_left_one_is_taken_off_and_its_space_stays_clear():
    game = table({"tokens": ALL_TOKENS}).card("culture").space("1,0", "0,1")
    assert (len(game.tokens()), game.seat) == (34, 1)
    assert game.tokens() - set(ALL_TOKENS) == {"1,0"}


def test_with_no_token_taken_off_a_beaten_token_is_destroyed():
    game = attack("2,0", {"tokens": ALL_TOKENS}, {"tokens": ["2,0"]}).done()
    assert (game.tokens(), game.tokens(1)) == (set(ALL_TOKENS), set())
