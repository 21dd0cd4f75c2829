import pytest

from roundhouse_proto.civilization.v1.moves_pb2 import Spend
from tests.support.civilization.situations import (
    PLAIN_ATTACK,
    PLAIN_DEFENCE,
    attacking,
    city_state,
    combat,
    defending,
    land,
    owning,
    resources,
    slots_used,
)
from tests.support.civilization.tables import table

component = pytest.mark.component


@pytest.mark.parametrize(
    ("wonder", "attack", "defence"),
    [
        pytest.param("petra", 0, 2, marks=component("petra")),
        pytest.param("terracotta_army", 2, 0, marks=component("terracotta_army")),
        pytest.param("alhambra", 2, 2, marks=component("alhambra")),
        pytest.param("ruhr_valley", 0, 5, marks=component("ruhr_valley")),
        pytest.param("pentagon", 2, 0, marks=component("pentagon")),
        ("taj_mahal", 0, 0),
    ],
)
def test_a_wonder_adds_its_bonus_on_its_side_of_a_combat(wonder, attack, defence):
    assert combat(attacking(wonders={wonder: "0,0"})).attack == PLAIN_ATTACK + attack
    assert combat(defending(wonders={wonder: "0,0"})).defence == PLAIN_DEFENCE + defence


@component("jebel_barkal")
def test_jebel_barkal_turns_resources_into_two_each_on_either_side():
    player, wonders = {"resources": ["oil", "marble"]}, {"jebel_barkal": "0,0"}
    game = attacking(player, wonders=wonders).spend("oil").spend("marble")
    assert (combat(game).attack, resources(game)) == (PLAIN_ATTACK + 4, [])
    game = defending(player, wonders=wonders).spend("oil").done()
    assert (combat(game).defence, resources(game)) == (PLAIN_DEFENCE + 2, ["marble"])


@component("jebel_barkal")
def test_jebel_barkal_shares_a_step_with_trade_tokens_and_takes_no_natural_wonder():
    game = attacking(
        {"resources": ["oil"], "trade": {"military": 1}, "tokens": ["-1,0"]},
        wonders={"jebel_barkal": "0,0"},
        spaces=[{"at": ["-1,0"], "natural_wonder": "gobustan"}],
    )
    assert {move.token for move in game.offered(Spend)} == {"oil", "trade"}


def raid(player, start, wonder="petra", **scenario):
    """The round ends, and a barbarian heads from q to q + 1."""
    return owning(wonder, player, turn=1, barbarians={"A": start}, dice=[2], **scenario).card("science")


@component("petra")
@pytest.mark.parametrize(
    ("pieces", "end"),
    [
        ({"cities": ["3,0"]}, "1,0"),
        ({"reinforced": ["3,0"]}, "1,0"),
        ({"tokens": ["3,0"]}, "3,0"),
        ({"reinforced": ["3,0", "1,0"]}, "2,0"),
    ],
)
def test_petra_turns_a_barbarian_from_cities_and_reinforced_tokens(pieces, end):
    game = raid(pieces, "2,0")
    assert game.barbarians() == {"A": end}
    assert game.reinforced() == set(pieces.get("reinforced", []))


@component("petra")
def test_a_barbarian_turned_by_petra_touches_no_figure_and_crosses_water():
    player = {"cities": ["4,0"], "armies": ["4,0"], "caravans": ["4,0"]}
    game = raid(player, "3,0", spaces=[land("water", "2,0")])
    assert game.barbarians() == {"A": "1,0"}
    assert game.figures("army") == game.figures("caravan") == ["4,0"]


@component("petra")
def test_a_barbarian_turned_towards_the_edge_stays_put():
    assert raid({"cities": ["-4,-1"]}, "-5,-1").barbarians() == {"A": "-5,-1"}
    assert raid({"cities": ["-4,-1"]}, "-5,-1", wonder="alhambra").barbarians() == {"A": "-4,-1"}


@component("huey_teocalli")
def test_huey_teocalli_adds_one_for_each_water_space_beside_the_defender():
    game = defending(wonders={"huey_teocalli": "0,0"}, spaces=[land("water", "2,1", "2,-1", "0,1")])
    assert combat(game).defence == PLAIN_DEFENCE + 2


@component("venetian_arsenal")
def test_the_arsenal_repeats_a_fifth_slot_card_at_slot_one_and_resets_it_once():
    game = owning("venetian_arsenal", {"row": ["science"], "government": "democracy"})
    before = game.row()
    game.card("science").done().card("science").done()
    assert (slots_used(game), game.player().tech, game.seat) == ([5, 1], 6, 1)
    assert game.row() == before[-1:] + before[:-1]


@component("venetian_arsenal")
def test_the_arsenal_does_not_repeat_a_lower_slot():
    game = owning("venetian_arsenal").card("science")
    assert (slots_used(game), game.seat) == ([2], 1)


@component("venetian_arsenal")
def test_the_arsenal_repeats_the_card_that_took_the_first_ones_place():
    game = owning("venetian_arsenal", {"row": ["science"]}).card("science").component("mathematics")
    game.card("mathematics").card("culture")
    assert game.trade("culture") == 1


@component("venetian_arsenal")
def test_figures_move_afresh_for_the_arsenal_but_arrive_nowhere_twice():
    game = owning("venetian_arsenal", {"row": ["economy"]}, spaces=[city_state("seoul", "2,0")])
    game.card("economy").space("2,0").done().card("economy")
    assert "-3,0" in game.spaces()
    assert "2,0" not in game.spaces()


@component("statue_of_liberty")
def test_the_statue_of_liberty_takes_every_unshielded_rival_token_around_a_taken_city():
    rival = {"cities": ["2,0"], "tokens": ["2,1", "4,0"], "reinforced": ["3,0"]}
    third = {"tokens": ["2,-1", "3,-1"], "armies": ["3,-1"]}
    game = attacking({}, rival, third, wonders={"statue_of_liberty": "0,0"})
    assert game.cities() == {"0,0", "2,0"}
    assert (game.tokens(), game.reinforced()) == ({"2,1", "3,0", "2,-1"}, set())
    assert attacking({}, rival, third).tokens() == set()


@component("pentagon")
def test_the_pentagon_takes_armies_any_distance_over_allowed_terrain():
    game = owning("pentagon", spaces=[land("water", "3,0")]).card("military")
    assert "6,0" in game.spaces()
    assert "3,0" not in game.spaces()
    assert "6,0" not in table().card("military").spaces()
    assert "6,0" not in owning("pentagon").card("economy").spaces()


@component("pentagon")
def test_a_pentagon_army_enters_no_space_twice_until_it_explores():
    game = owning("pentagon", spaces=[{"at": ["6,0"], "capital_tile": True}]).card("military").space("6,0")
    assert "5,0" not in game.spaces()
    assert "5,0" in game.option("explore").tile().spaces()
