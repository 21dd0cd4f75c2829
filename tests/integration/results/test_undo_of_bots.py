"""A bot does not agree to an undo where its seat's result counts."""

import pytest

from tests.support.gateway.visitor import Visitor, refusal
from tests.support.tournaments.events import Event, accepted, play_enough
from tests.support.waiting import eventually


def undo_after_the_bots_answer(player, game):
    def seen_on_turn():
        seen = player.read(game)
        return player.read(f"{game}/moves")["moves"] and seen

    eventually(seen_on_turn)
    start = player.read(game)["version"]
    play_enough(game, [player], 1)
    eventually(seen_on_turn)
    return player.post(f"{game}/undo", json={"version": player.read(game)["version"], "to_version": start})


def test_an_entrant_cannot_take_back_a_bots_move(platform):
    event = Event(Visitor(platform.url, "Organiser")).with_players(1).with_bots(1).start()
    [table] = event.tables()

    answer = undo_after_the_bots_answer(event.players["e1"], f"/v1/games/{table['game']}")

    assert refusal(answer) == (422, "undo_bot_move")


@pytest.mark.parametrize("rated", [True, False])
def test_a_stand_in_agrees_only_in_a_game_that_is_not_rated(platform, rated):
    anna, ben, cleo = (Visitor(platform.url, name) for name in ("Anna", "Ben", "Cleo"))
    game = anna.create(anna, ben, cleo, rated=rated)
    for player in ben, cleo:
        accepted(player.post(f"{game}/accept"))
    accepted(ben.post(f"{game}/resign", json={}))
    eventually(lambda: anna.read(f"{game}/moves")["moves"] or cleo.read(f"{game}/moves")["moves"])
    start = anna.read(game)["version"]
    play_enough(game, [anna, cleo], 2)
    eventually(lambda: anna.read(f"{game}/moves")["moves"] or cleo.read(f"{game}/moves")["moves"])

    answer = anna.post(f"{game}/undo", json={"version": anna.read(game)["version"], "to_version": start})

    if rated:
        assert refusal(answer) == (422, "undo_bot_move")
    else:
        assert answer.status_code == 202
