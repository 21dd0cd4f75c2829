"""`Game.undo`, and what no undo may cross."""

import pytest

import roundhouse
from roundhouse.titles import load_title
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.rail.v1.events_pb2 import TrainBought
from tests.support.rail.tables import position


def test_undo_retraces_a_game_to_its_start():
    game, bot, views = (
        roundhouse.new_game("1882", 3, seed=4, rebellion="open"),
        roundhouse.bot("random", seed=4),
        [],
    )
    for _ in range(60):
        views.append((game.view().state, game.log()))
        game.play(bot.choose(game.view(game.next_seat)))

    while views:
        game.undo()
        assert (game.view().state, game.log()) == views.pop()

    with pytest.raises(Refusal, match="no move"):
        game.undo()


@pytest.mark.parametrize("roll", ["The attacker rolls", "The barbarians' die shows"])
def test_a_roll_cannot_be_undone(roll):
    game, bot = roundhouse.new_game("civilization", 2, seed=4), roundhouse.bot("standard", seed=4)
    while not any(roll in line for line in game.log()):
        game.play(bot.choose(game.view(game.next_seat)))

    with pytest.raises(Refusal, match="cannot be undone"):
        game.undo()


@pytest.mark.parametrize("hidden_in", "456")
def test_only_the_banks_first_train_of_a_type_shows_something_of_a_hidden_rebellion(hidden_in):
    state = position(rebellion_train=hidden_in).state

    def shows(train, seller=""):
        return load_title("1882").title.irreversible(state, TrainBought(train=train, seller=seller))

    assert not shows("4")
    state.own = state.own._replace(rebellion_hidden=True)
    assert [train for train in "23456D" if shows(train)] == list("3456")
    assert not shows("4", seller="GT")
    state.depot = state.depot[state.depot.index("4") + 1 :]
    assert not shows("4")
    state.depot, state.own = ("4", *state.depot), state.own._replace(extra_train_on_top=True)
    assert not shows("4")
