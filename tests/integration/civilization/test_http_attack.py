"""An attack, picked on the map and read back over plain HTTP."""

from contextlib import closing

from tests.support.civilization.tables import MEADOW
from tests.support.gateway.visitor import Visitor

SCENARIO = {
    "spaces": [MEADOW],
    "players": [
        {"capital": "0,0", "row": ["military"], "armies": ["1,0"]},
        {"capital": "-6,6", "tokens": ["3,0"]},
    ],
    "victory_cards": ["explorer_aesthetic"],
    "dice": [6, 1],
}


def pick(player, game, kind, id):
    """Play the listed move that has this subject, and give its details."""
    listed = player.read(f"{game}/moves")["moves"]
    [move] = [move for move in listed if {"kind": kind, "id": id} in move["details"]["subjects"]]
    player.move(game, move["move"]).raise_for_status()
    return move["details"]


def test_a_client_attacks_by_subjects_and_reads_the_combat_and_the_series(platform):
    with closing(Visitor(platform.url, "Anna")) as anna:
        game = anna.create(anna, anna, title="civilization", options={"civilization": {"scenario": SCENARIO}})

        pick(anna, game, "component", "masonry")
        [preview] = pick(anna, game, "space", "3,0")["civilization"]["combats"]
        [line] = [
            one
            for update in anna.read(f"{game}/events")["events"]
            for one in update["facts"]
            if one["phrase"]["key"] == "log.civ.attack_won"
        ]
        [first_round] = anna.read(f"{game}/scores")["rounds"]

    assert (preview.pop("attack_total"), preview.pop("defence_total")) == (5, 1)
    assert line["event"]["civilization"]["combat_ended"]["combat"] == preview | {
        "attack_die": 6,
        "defence_die": 1,
    }
    assert line["text"] == "Anna wins the attack, 11 (die 6, slot 5) to 2 (die 1, terrain 1)."
    gaps = {argument["name"]: argument for argument in line["phrase"]["arguments"]}
    assert gaps["ours"]["phrase"]["key"] == "civ.part.list"
    assert first_round["round"] == "1"
    assert first_round["measures"] == [
        {"id": "explorer", "values": [0, 1]},
        {"id": "aesthetic", "values": [0, 0]},
    ]
