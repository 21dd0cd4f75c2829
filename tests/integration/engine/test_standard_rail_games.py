"""Whole games of 1882 with the standard bot."""

import pytest

import roundhouse


def play_out(names, seed):
    """Play a whole game with a new bot for each move, as a server does."""
    game, made = roundhouse.new_game("1882", len(names), seed=seed), []
    while (seat := game.next_seat) is not None:
        made.append(roundhouse.bot(names[seat], seed=len(made)).choose(game.view(seat)))
        game.play(made[-1])
        assert len(made) < 3000
    return game, made


@pytest.fixture(scope="module")
def standard_game():
    return play_out(["standard"] * 3, seed=1)


def test_standard_bots_reach_the_diesels_or_break_the_bank(standard_game):
    state = standard_game[0].view().state

    assert state.phase == "D" or state.bank_broken
    assert sum(corporation.floated for corporation in state.corporations) >= 5
    assert max(corporation.revenue for corporation in state.corporations) >= 250


def test_standard_bots_make_no_offers_and_trade_sparingly(standard_game):
    kinds = [move.kind for move in standard_game[1]]

    assert "answer_offer" not in kinds
    assert kinds.count("sell_shares") < kinds.count("buy_share") / 2


def test_the_same_seeds_give_the_same_game(standard_game):
    assert play_out(["standard"] * 3, seed=1)[0].log() == standard_game[0].log()


@pytest.mark.parametrize("seat", [0, 3])
def test_the_standard_bot_alone_wins_against_three_random_bots(seat):
    game, _ = play_out(["standard" if other == seat else "random" for other in range(4)], seed=seat)

    assert [standing.seat for standing in game.standings() if standing.place == 1] == [seat]


@pytest.mark.parametrize("players", [2, 4, 6])
def test_the_standard_bot_has_a_legal_move_wherever_random_play_leads(players):
    game = roundhouse.new_game("1882", players, seed=players)
    standard, random = roundhouse.bot("standard", seed=1), roundhouse.bot("random", seed=1)
    while (seat := game.next_seat) is not None and game.round < 15:
        view = game.view(seat)
        chosen = standard.choose(view)
        game.copy().play(chosen)
        assert chosen.kind in {move.kind for move in view.moves}
        game.play(random.choose(view))
