import pytest

from roundhouse_civilization.rules.hexes import next_to, within
from tests.support.civilization.situations import (
    PLAIN_ATTACK,
    PLAIN_DEFENCE,
    attacking,
    combat,
    defending,
    held,
    land,
    owning,
    pact,
    resources,
)
from tests.support.civilization.tables import at, space_text, table

component = pytest.mark.component
PEACE = pact("non_aggression_pact")


def district_event(player, rival, **scenario):
    return table(player, rival, turn=1, round=2, **scenario).card("science")


@component("joint_war")
@pytest.mark.parametrize(("givers", "bonus"), [([2], 2), ([2, 3], 4), ([1], 0)])
def test_each_joint_war_adds_two_against_anyone_but_its_giver(givers, bonus):
    player = {"diplomacy": [{"card": "joint_war", "giver": giver} for giver in givers]}
    assert combat(attacking(player, None, {}, {})).attack == PLAIN_ATTACK + bonus


@component("defensive_pact")
@pytest.mark.parametrize(("giver", "bonus"), [(2, 2), (1, 0)])
def test_a_defensive_pact_adds_two_against_anyone_but_its_giver(giver, bonus):
    assert combat(defending(pact("defensive_pact", giver), {})).defence == PLAIN_DEFENCE + bonus


@component("non_aggression_pact")
def test_armies_cannot_enter_where_they_would_have_to_attack_the_giver():
    rival, theirs = {"tokens": ["2,0"], "cities": ["0,2"], "caravans": ["-2,0"]}, {"2,0", "0,2", "-2,0"}
    assert not theirs & table(PEACE, rival).card("military").spaces()
    assert theirs < table({}, rival).card("military").spaces()


@component("non_aggression_pact")
def test_a_figure_of_the_giver_falls_with_another_target():
    game = attacking(PEACE, {"caravans": ["2,0"]}, {"tokens": ["2,0"]})
    assert (game.tokens(), game.figures("caravan", 1)) == ({"2,0"}, [None])
    assert held(game) == {("non_aggression_pact", 1)}


@component("non_aggression_pact")
def test_nuclear_power_flips_the_givers_tokens_but_destroys_none():
    giver, third = {"tokens": ["3,0"], "reinforced": ["4,0"]}, {"tokens": ["3,1"]}
    game = table(PEACE | {"row": ["nuclear_power"]}, giver, third).card("science").space("3,0")
    assert (game.tokens(1), game.reinforced(1), game.tokens(2)) == ({"3,0", "4,0"}, set(), set())


@component("non_aggression_pact")
def test_the_statue_of_liberty_leaves_the_givers_tokens():
    third = {"cities": ["2,0"], "tokens": ["2,1"]}
    game = attacking(PEACE, {"tokens": ["3,0"]}, third, wonders={"statue_of_liberty": "0,0"})
    assert (game.tokens(), game.tokens(1)) == ({"2,1"}, {"3,0"})


@component("non_aggression_pact")
def test_the_encampment_spares_the_givers_armies():
    camp, rival = {"districts": {"encampment": "1,0"}, "reinforced": ["1,0"]}, {"armies": ["3,0"]}
    assert district_event(camp, rival).step == "sally"
    assert district_event(camp | PEACE, rival).step == "choose_card"


@component("non_aggression_pact")
def test_after_the_givers_attack_the_pact_may_be_returned_to_move_the_military_card():
    game = defending(PEACE)
    assert (game.tokens(1), game.seat) == ({"2,0"}, 0)
    game.card("military").card(0)
    assert (game.position("military"), game.position("growth"), held(game)) == (0, 5, set())


@component("non_aggression_pact")
def test_only_the_givers_attack_or_destruction_lets_the_pact_be_returned():
    victim = pact("non_aggression_pact", 0) | {"tokens": ["1,0"]}
    assert owning("forbidden_city", {}, victim).space("1,0").step == "renounce_pact"
    assert defending(pact("non_aggression_pact", 2), {}).step == "choose_card"


def visit(player, rival):
    return table(player, rival).card("economy").space("2,0").card("culture").card("culture")


@component("embassy")
def test_an_embassy_pays_the_giver_and_then_the_holder_from_the_arrival_that_takes_it():
    game = visit({}, {"capital": "2,0"}).diplomacy("embassy", 1).card("science").component("oil")
    assert (game.trade("science", 1), resources(game)) == (1, ["oil"])


@component("embassy")
def test_an_embassy_pays_at_the_givers_capital_only():
    game = visit(pact("embassy"), {"capital": "2,0"}).done().card("science").component("marble")
    assert resources(game) == ["marble"]
    assert visit(pact("embassy"), {"cities": ["2,0"]}).done().step == "choose_card"


@component("open_borders")
@pytest.mark.parametrize(
    ("giver", "rival", "mature"),
    [
        (1, {"tokens": ["5,1", "6,-1"]}, True),
        (2, {"tokens": ["5,1", "6,-1"]}, False),
        (1, {"tokens": ["5,1"], "cities": ["6,-1"]}, False),
    ],
)
def test_open_borders_count_the_givers_tokens_for_maturity(giver, rival, mature):
    game = table(pact("open_borders", giver) | {"cities": ["6,0"], "tokens": ["5,0"]}, rival, {})
    assert ("6,0" in game.card("economy").spaces()) == mature


@component("open_borders")
def test_the_givers_token_can_meet_an_agenda_for_the_holder_of_open_borders():
    cities = ["2,0", "6,-6", "-6,0", "0,6"]
    rings = next_to(map(at, [*cities, "-6,6"])) & within((0, 0), 6)
    rival = pact("open_borders", 0) | {"cities": cities, "tokens": list(map(space_text, rings - {(1, 0)}))}
    game = table({}, rival, victory_cards=["populous_preservationist"]).card("culture")
    assert game.state.players[1].claims == ()
    assert game.space("1,0").state.players[1].claims == ("populous_preservationist",)


@component("open_borders")
def test_open_borders_make_the_givers_spaces_friendly_for_districts():
    campus, rival = {"districts": {"campus": "1,0"}}, {"tokens": ["1,1"], "cities": ["2,0"]}
    spaces = [land("mountains", "1,1", "2,0")]
    assert district_event(campus | pact("open_borders"), rival, spaces=spaces).trade("science") == 2
    assert district_event(campus, rival, spaces=spaces).trade("science") == 0


@component("open_borders")
def test_a_building_path_starts_from_the_givers_spaces_for_a_district_only():
    player = pact("open_borders") | {"districts": {"industrial_zone": "1,0"}, "trade": {"industry": 3}}
    assert "-4,4" in district_event(player, {}).spaces()
    assert "-4,4" not in table(player).card("industry").spaces()


@component("open_borders")
def test_open_borders_do_not_make_the_givers_tokens_yours_to_reinforce():
    player = pact("open_borders") | {"districts": {"encampment": "1,0"}}
    assert district_event(player, {"tokens": ["2,0"]}).spaces() == {"1,0"}
