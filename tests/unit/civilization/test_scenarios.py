"""A scenario becomes the position that it describes, or is refused with the field at fault."""

import pytest

import roundhouse
from roundhouse_kernel.messages import Refusal
from tests.support.civilization.tables import space_text, table


def test_a_scenario_gives_each_seat_what_it_names():
    anna = {
        "leader": "egypt",
        "row": ["iron_working", "economy"],
        "trade": {"military": 2},
        "government": "autocracy",
        "tech": 9,
        "resources": ["oil", "marble", "oil"],
        "diplomacy": [{"card": "embassy", "giver": 1}],
        "cities": ["3,0"],
        "tokens": ["1,0"],
        "reinforced": ["0,1", "-1,0"],
        "districts": {"campus": "-1,0"},
        "armies": ["2,2"],
    }
    game = table(anna, spaces=[{"at": ["3,0"], "fort": True}], wonders={"petra": "3,0"}, round=8, turn=1)

    assert game.row() == ["irrigation", "astrology", "pottery", "early_empire", "iron_working", "wheel"]
    player = game.player()
    assert (player.row[4].trade, player.row[4].government) == (2, "autocracy")
    assert (player.tech, player.resources, player.wonders) == (9, ["marble", "oil", "oil"], ["petra"])
    assert (player.cities_left, player.tokens_left, player.claims) == (6, 32, ["fortified"])
    assert [(card.card, card.giver) for card in player.diplomacy] == [("embassy", 1)]
    assert (game.cities(), game.reinforced()) == ({"0,0", "3,0"}, {"0,1", "-1,0"})
    assert (game.figures("army"), game.figures("caravan")) == (["2,2", None], [None])
    assert (game.seat, game.view().round, game.view().next_events) == (1, 8, ["districts"])


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_ready_made_map_is_that_of_the_option(players):
    usual = roundhouse.new_game("civilization", players, seed=1, map="ready_made").view().state
    scenario = {"ready_made": True, "first": usual.first}
    drawn = roundhouse.new_game("civilization", players, scenario=scenario).view().state

    def seen(view):
        lands = {space_text(land.space): land for land in view.lands}
        return lands, [player.cities for player in view.players], view.stack_size, len(view.barbarians)

    assert seen(drawn) == seen(usual)


def test_pieces_displace_the_tokens_printed_under_them():
    spaces = [{"at": ["1,0", "2,0"], "resource": "oil"}]
    spaces += [{"at": [f"{q},1"], "barbarian": letter} for q, letter in enumerate("ABCD")]
    game = table({"tokens": ["1,0", "0,1"]}, spaces=spaces, barbarians={"B": "4,0", "C": ""})

    assert game.state.resources == {(2, 0): "oil"}
    assert game.barbarians() == {"B": "4,0", "D": "3,1"}


def test_what_is_to_come_comes_in_the_order_given():
    game = table(
        coming_tiles=["8", "5"],
        stack_size=3,
        on_offer=["pentagon"],
        aged=["pentagon"],
        coming_wonders=["alhambra", "petra"],
        dice=[6, 1],
    )

    assert (game.state.stack[1:], game.state.dice) == (("5", "8"), (6, 1))
    assert (game.state.on_offer["military"], game.state.aged) == ("pentagon", {"pentagon"})
    assert game.state.face_down[:2] == ("alhambra", "petra")
    assert {"jebel_barkal", "terracotta_army", "ruhr_valley"}.isdisjoint(game.state.face_down)


WATER = [{"at": ["1,0"], "terrain": "water"}]
KABUL = [{"at": ["1,0"], "city_state": "kabul"}]


@pytest.mark.parametrize(
    ("player", "scenario", "field"),
    [
        ({"leader": "atlantis"}, {}, "players[0].leader"),
        ({"capital": ""}, {}, "players[0].capital"),
        ({"capital": "-6,6"}, {}, "players[1].capital"),
        ({"capital": "0;0"}, {}, "players[0].capital"),
        ({"cities": ["9,9"]}, {}, "players[0].cities[0]"),
        ({"cities": [f"{q},2" for q in range(-4, 4)]}, {}, "players[0].cities"),
        ({"tokens": ["1,0"]}, {"spaces": WATER}, "players[0].tokens[0]"),
        ({"tokens": ["1,0"]}, {"spaces": KABUL}, "players[0].tokens[0]"),
        ({"tokens": ["1,0"], "reinforced": ["1,0"]}, {}, "players[0].reinforced[0]"),
        ({"districts": {"harbour": "1,0"}}, {}, "players[0].districts"),
        ({"armies": ["1,0", "2,0"]}, {}, "players[0].armies"),
        ({"armies": ["-6,6"]}, {}, "players[0].armies[0]"),
        ({"row": ["masonry", "military"]}, {}, "players[0].row[1]"),
        ({"trade": {"science": 4}}, {}, "players[0].trade.science"),
        ({"trade": {"astrology": 2, "science": 2}}, {}, "players[0].trade.science"),
        ({"tech": 25}, {}, "players[0].tech"),
        ({"tech": "3"}, {}, "players[0].tech"),
        ({"government": "anarchy"}, {}, "players[0].government"),
        ({"resources": ["wheat"]}, {}, "players[0].resources[0]"),
        ({"diplomacy": [{"card": "embassy", "giver": 0}]}, {}, "players[0].diplomacy[0].giver"),
        ({"diplomacy": [{"card": "kabul"}]}, {}, "players[0].diplomacy[0].card"),
        ({"diplomacy": [{"card": "kabul"}] * 2}, {"spaces": KABUL}, "players[0].diplomacy[1]"),
        ({"claims": ["diplomatic_hoarder"]}, {}, "players[0].claims[0]"),
        ({"named_rival": 1}, {}, "players[0].leader"),
        ({"armys": []}, {}, "players[0].armys"),
        ({}, {"spaces": [{"at": ["51,0"]}]}, "spaces[1].at[0]"),
        ({}, {"spaces": [{"at": ["0,0"], "radius": 10**6}]}, "spaces[1].radius"),
        ({}, {"spaces": [{"at": ["-25,0", "25,0"], "radius": 10}]}, "spaces[1].at"),
        ({}, {"spaces": [{"at": ["1,0"], "terrain": "swamp"}]}, "spaces[1].terrain"),
        ({}, {"spaces": [{"at": ["1,0"], "fort": True, "terrain": "hills"}]}, "spaces[1].terrain"),
        ({}, {"spaces": [{"at": ["1,0", "2,0"], "city_state": "kabul"}]}, "spaces"),
        ({}, {"tiles": [{"tile": "22A", "at": "9,0"}]}, "tiles[0].tile"),
        ({}, {"tiles": [{"tile": "5A", "at": "9,0"}, {"tile": "8A", "at": "9,1"}]}, "tiles[1]"),
        ({}, {"barbarians": {"A": "0,0"}}, "barbarians.A"),
        ({}, {"wonders": {"oracle": "0,0", "petra": "0,0"}}, "wonders.petra"),
        ({}, {"wonders": {"petra": "0,0"}, "on_offer": ["petra"]}, "on_offer[0]"),
        ({}, {"on_offer": ["petra", "pentagon"]}, "on_offer[1]"),
        ({}, {"aged": ["petra"]}, "aged[0]"),
        ({}, {"spaces": KABUL, "coming_tiles": ["15"]}, "coming_tiles[0]"),
        ({}, {"dice": [1, 7]}, "dice[1]"),
        ({}, {"dice": [1] * 1001}, "dice"),
        ({}, {"round": -1}, "round"),
        ({}, {"round": 4, "round_limit": 3}, "round"),
        ({}, {"first": 2}, "first"),
        ({}, {"turn": -1}, "turn"),
    ],
)
def test_a_faulty_scenario_is_refused_with_its_field(player, scenario, field):
    with pytest.raises(Refusal) as refused:
        table(player, **scenario)

    assert f"`scenario.{field}`" in str(refused.value)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"scenario": {}}, "scenario_without_map"),
        ({"scenario": {"ready_made": True}, "map": "placed"}, "scenario_and_map"),
        ({"scenario": {"ready_made": True, "players": [{}] * 3}}, "scenario_too_many"),
    ],
)
def test_a_scenario_must_suit_the_table(options, code):
    with pytest.raises(Refusal) as refused:
        roundhouse.new_game("civilization", 2, **options)

    assert refused.value.code == code
