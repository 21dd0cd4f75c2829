"""An undo never earns time, on a whole platform."""

from tests.support.clocks.room import live
from tests.support.gateway.visitor import PASS


def test_players_who_agree_to_undo_gain_nothing_on_a_real_platform(room):
    game = room.start(players=3, clock=live(1000, 200))
    start = room.anna.read(game)["version"]
    for player in room.anna, room.ben:
        player.move(game, PASS).raise_for_status()
    asked = room.anna.post(f"{game}/undo", json={"version": room.anna.read(game)["version"]})
    for player in room.ben, room.cleo:
        answer = {"request": asked.json()["version"], "agree": True}
        player.post(f"{game}/undo/answer", json=answer).raise_for_status()
    assert room.updates_with(game, "rewound")[0]["rewound_to"] == start
    assert all(900 < left <= 1000 for left in room.anna.read(game)["clocks"]["seconds_left"])
