"""Whole games of Civilization with the standard bot."""

import pytest

import roundhouse


def play_out(names, seed, round_limit=60):
    """Play a whole game with a new bot for each move, as a server does."""
    game = roundhouse.new_game("civilization", len(names), seed=seed, round_limit=round_limit)
    made = 0
    while (seat := game.next_seat) is not None:
        game.play(roundhouse.bot(names[seat], seed=made).choose(game.view(seat)))
        made += 1
    return game, made


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_standard_bots_end_their_game_by_victory(players):
    game, _ = play_out(["standard"] * players, seed=players)

    state = game.view().state
    assert not state.by_round_limit
    assert len(state.players[game.standings()[0].seat].claims) >= 4


@pytest.mark.parametrize("names", [["standard", "random"], ["random", "random", "standard"]])
def test_the_standard_bot_alone_wins_against_random_bots(names):
    game, _ = play_out(names, seed=1)

    assert not game.view().state.by_round_limit
    assert [names[standing.seat] for standing in game.standings() if standing.place == 1] == ["standard"]


def test_the_same_seeds_give_the_same_game():
    one, other = (play_out(["standard"] * 2, seed=7, round_limit=6)[0] for _ in range(2))

    assert one.log() == other.log()


def test_random_bots_finish_a_turn_in_a_few_moves():
    game, made = play_out(["random"] * 3, seed=1, round_limit=20)

    assert game.round == 20
    assert made / (3 * 20) < 10


def test_the_standard_bot_has_an_answer_wherever_random_play_leads():
    game = roundhouse.new_game("civilization", 4, seed=3, round_limit=25)
    standard, random = roundhouse.bot("standard", seed=1), roundhouse.bot("random", seed=1)
    while (seat := game.next_seat) is not None:
        view = game.view(seat)
        assert standard.choose(view) in view.moves
        game.play(random.choose(view))
