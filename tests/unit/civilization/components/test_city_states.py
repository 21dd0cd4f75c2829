import pytest

from tests.support.civilization.situations import (
    PLAIN_ATTACK,
    PLAIN_DEFENCE,
    RING,
    attacking,
    city_state,
    combat,
    defending,
    held,
    land,
    resources,
)
from tests.support.civilization.tables import table

component = pytest.mark.component


def card(id):
    return {"diplomacy": [{"card": id}]}


def allied(id, player=None, *rivals, at="0,-6", spaces=(), **scenario):
    """Seat 0 holds the card of the city-state."""
    return table(card(id) | (player or {}), *rivals, spaces=[city_state(id, at), *spaces], **scenario)


@component("akkad")
def test_akkad_lets_armies_pass_tokens_but_not_figures():
    wall = {"tokens": RING[1:], "reinforced": ["1,0"], "caravans": ["-1,0"]}
    assert allied("akkad", {}, wall).card("military").spaces() & {"3,0", "-3,0"} == {"3,0"}
    assert "3,0" not in table({}, wall).card("military").spaces()


@component("akkad")
def test_stopping_on_a_token_is_an_attack_even_with_akkad():
    assert combat(attacking(card("akkad"), spaces=[city_state("akkad", "0,-6")])).won


@component("antananarivo")
def test_antananarivo_serves_as_a_city_for_placement_and_range():
    assert "5,0" in allied("antananarivo", at="4,0").card("culture").spaces()
    assert "6,0" in allied("antananarivo", at="4,0").card("industry").spaces()
    assert "5,0" not in table(spaces=[city_state("antananarivo", "4,0")]).card("culture").spaces()


@component("antananarivo")
def test_armies_cross_antananarivo_and_caravans_do_not_trade_there():
    assert allied("antananarivo", at="2,0").card("military").spaces() & {"2,0", "3,0"} == {"3,0"}
    game = allied("antananarivo", at="2,0").card("economy").space("2,0")
    assert (game.figures("caravan"), game.trade("culture")) == (["2,0"], 0)


@component("antananarivo")
def test_a_mature_antananarivo_is_a_starting_point():
    assert "5,0" in allied("antananarivo", {"tokens": ["5,0", "5,1", "6,-1"]}, at="6,0").card(3).spaces()
    assert "5,0" not in allied("antananarivo", {"tokens": ["5,0", "5,1"]}, at="6,0").card(3).spaces()


@component("antananarivo")
def test_antananarivo_holds_no_wonder_and_counts_for_no_agenda():
    player = {"resources": ["oil"] * 4, "cities": ["2,0", "4,0", "0,2", "0,4", "-2,0", "-4,0"]}
    game = allied("antananarivo", player, on_offer=["petra"], victory_cards=["civilized_money_grubber"])
    assert game.card("industry").component("petra").spaces() == game.cities()
    assert (len(game.cities()), list(game.player().claims)) == (7, [])


@component("antananarivo")
def test_an_army_attacks_a_barbarian_on_antananarivo_and_steps_back():
    game = allied("antananarivo", at="2,0", barbarians={"A": "2,0"}, dice=[1, 1])
    game.card("military").space("2,0").card("culture")
    assert (game.barbarians(), game.figures("army")) == ({}, ["1,0"])


@component("antananarivo")
def test_the_arrival_that_takes_antananarivos_card_is_at_a_city_state():
    game = table(spaces=[city_state("antananarivo", "2,0")], wonders={"kilwa_kisiwani": "0,0"})
    game.card("economy").space("2,0").diplomacy("antananarivo").card("science")
    assert (game.trade("culture"), game.trade("science")) == (2, 1)


@component("antananarivo")
def test_antananarivo_is_a_city_state_on_other_turns():
    game = allied("antananarivo", {}, {"armies": ["3,0"]}, at="2,0", turn=1, dice=[6, 1])
    assert (game.card("military").space("2,0").cities(1), held(game)) == ({"-6,6", "2,0"}, set())


@component("auckland")
def test_auckland_builds_across_water_and_on_any_shore():
    spaces = [land("water", "1,0"), land("mountains", "2,0", "-2,0")]
    assert allied("auckland", spaces=spaces).card("industry").spaces() & {"2,0", "-2,0"} == {"2,0"}
    assert "2,0" not in table(spaces=spaces).card("industry").spaces()


@component("auckland")
def test_auckland_does_not_help_tokens():
    game = allied("auckland", spaces=[land("water", "1,0"), land("hills", "0,1")])
    assert "0,1" not in game.card("culture").spaces()


@component("brussels")
def test_brussels_takes_one_off_a_wonder_for_each_mature_city():
    def affordable(tokens):
        player = {"row": ["industry"], "cities": ["6,0"], "tokens": tokens}
        return allied("brussels", player, on_offer=["petra", "colosseum", "apadana", "oracle"]).card(5).ids()

    assert affordable([*RING, "5,0", "5,1", "6,-1"]) == {"petra"}
    assert affordable([*RING, "5,0", "5,1"]) == set()


@component("buenos_aires")
def test_buenos_aires_takes_two_off_the_first_wonder_of_a_type():
    game = allied(
        "buenos_aires",
        {"row": ["industry"], "cities": ["3,0"]},
        wonders={"alhambra": "3,0"},
        on_offer=["petra", "stonehenge", "apadana", "oracle"],
    )
    assert game.card("industry").ids() == {"stonehenge"}


@component("carthage")
def test_carthage_adds_one_for_each_free_city_state_and_own_city_within_two():
    spaces = [city_state("carthage", "2,2"), city_state("seoul", "2,-2"), city_state("kabul", "5,0")]
    assert combat(attacking(card("carthage"), spaces=spaces)).attack == PLAIN_ATTACK + 3
    assert combat(defending(card("carthage"), spaces=spaces)).defence == PLAIN_DEFENCE + 3
    conqueror = {"tokens": ["2,0"], "cities": ["2,-2"]}
    assert combat(attacking(card("carthage"), conqueror, spaces=spaces)).attack == PLAIN_ATTACK + 2


@pytest.mark.parametrize("id", [pytest.param(id, marks=component(id)) for id in ("carthage", "kabul")])
def test_a_city_state_does_not_help_an_attack_on_itself(id):
    game = allied(id, at="2,0", dice=[1, 1]).card("military").space("2,0")
    assert (combat(game).attack, held(game)) == (PLAIN_ATTACK, set())


@component("kabul")
@pytest.mark.parametrize(
    ("rival", "spaces", "bonus"),
    [
        ({"cities": ["2,0"]}, [], 3),
        ({"capital": "2,0"}, [], 3),
        ({}, [city_state("seoul", "2,0")], 3),
        ({"tokens": ["2,0"]}, [], 0),
        ({}, [{"at": ["2,0"], "fort": True}], 0),
    ],
)
def test_kabul_adds_three_against_cities_and_city_states(rival, spaces, bonus):
    game = allied("kabul", {}, rival, spaces=spaces, dice=[1, 1]).card("military").space("2,0")
    assert combat(game).attack == PLAIN_ATTACK + bonus


@component("geneva")
def test_geneva_swaps_a_rivals_card_for_another_of_the_same_rival():
    game = allied("geneva", {"diplomacy": [{"card": "geneva"}, {"card": "embassy", "giver": 1}]}, {}, {})
    assert len(game.offered()) == 5
    assert held(game.diplomacy("joint_war", 1)) == {("geneva", None), ("joint_war", 1)}
    assert game.step == allied("geneva").step == "choose_card"


@component("kumasi")
@pytest.mark.parametrize(
    ("type", "site", "open"), [("culture", "1,0", True), ("industry", "2,0", True), ("economy", "1,0", False)]
)
def test_kumasi_makes_forest_easy_for_culture_and_industry(type, site, open):
    others = [other for other in ("culture", "science", "economy", "industry", "military") if other != type]
    player, spaces = {"row": [type, *others]}, [land("forest", "1,0", "2,0")]
    assert (site in allied("kumasi", player, spaces=spaces).card(type).spaces()) == open
    assert site not in table(player, spaces=spaces).card(type).spaces()


@component("mohenjo_daro")
def test_mohenjo_daro_lowers_difficulty_by_one_for_tokens_and_districts_only():
    spaces = [land("hills", "1,0"), land("forest", "0,1"), land("desert", "-1,0")]
    easy = set(RING) - {"0,1", "-1,0"}
    assert allied("mohenjo_daro", spaces=spaces).card("culture").spaces() == easy
    assert allied("mohenjo_daro", spaces=spaces).card("growth").component("campus").spaces() == easy
    assert "-1,0" not in allied("mohenjo_daro", spaces=spaces).card("economy").spaces()


@component("palenque")
def test_palenque_spends_resources_but_no_natural_wonder_as_trade_tokens():
    spaces = [{"at": ["1,0"], "natural_wonder": "gobustan"}]
    game = allied("palenque", {"resources": ["oil"], "tokens": ["1,0"]}, spaces=spaces).card("science")
    assert len(game.offered()) == 2
    assert (game.spend("oil").player().tech, resources(game)) == (3, [])


@component("palenque")
def test_palenque_does_not_help_a_defender():
    game = defending(card("palenque") | {"resources": ["oil"]}, spaces=[city_state("palenque", "0,-6")])
    assert (combat(game).defence, resources(game)) == (PLAIN_DEFENCE, ["oil"])


@component("seoul")
def test_seoul_moves_a_barbarian_to_neighbouring_empty_land():
    spaces = [land("water", "4,0"), {"at": ["3,1"], "resource": "oil"}, land("mountains", "2,1")]
    game = allied(
        "seoul", {"tokens": ["2,0"]}, {"caravans": ["3,-1"]}, spaces=spaces, barbarians={"A": "3,0"}
    )
    assert game.space("3,0").spaces() == {"2,1", "4,-1"}
    assert (game.space("2,1").barbarians(), game.step) == ({"A": "2,1"}, "choose_card")
