"""Whole games of each rail title with the standard bot."""

import pytest

import roundhouse
from roundhouse.selfplay import play_games
from roundhouse_rail.registry import rail_titles

EVERY_TABLE = [(title, players) for title, spec in rail_titles().items() for players in spec.players]


def play_out(title, names, seed, **options):
    """Play a whole game with a new bot for each move, as a server does."""
    game, made = roundhouse.new_game(title, len(names), seed=seed, **options), []
    while (seat := game.next_seat) is not None:
        made.append(roundhouse.bot(names[seat], seed=len(made)).choose(game.view(seat)))
        game.play(made[-1])
        assert len(made) < 3000
    return game, made


@pytest.fixture(scope="module", params=rail_titles())
def standard_game(request):
    return play_out(request.param, ["standard"] * 3, seed=1)


def test_standard_bots_reach_the_diesels_or_break_the_bank(standard_game):
    state = standard_game[0].view().state

    assert state.phase == "D" or state.bank_broken
    assert sum(corporation.floated for corporation in state.corporations) >= 5
    assert max(corporation.revenue for corporation in state.corporations) >= 250


def test_standard_bots_make_no_offers_and_trade_sparingly(standard_game):
    kinds = [move.kind for move in standard_game[1]]

    assert "answer_offer" not in kinds
    assert kinds.count("sell_shares") < kinds.count("buy_share") / 2


def test_the_same_seeds_give_the_same_game():
    first, second = (play_out("1889", ["standard", "random"], seed=1)[0].log() for _ in range(2))

    assert first == second


@pytest.mark.parametrize(("seat", "title"), list(enumerate(rail_titles())))
def test_the_standard_bot_alone_wins_against_three_random_bots(seat, title):
    game, _ = play_out(title, ["standard" if other == seat else "random" for other in range(4)], seed=seat)

    assert [standing.seat for standing in game.standings() if standing.place == 1] == [seat]


def check_legal_after_random_play(title, players, rounds, **options):
    game = roundhouse.new_game(title, players, seed=players, **options)
    standard, random = roundhouse.bot("standard", seed=1), roundhouse.bot("random", seed=1)
    while (seat := game.next_seat) is not None and game.round < rounds:
        view = game.view(seat)
        chosen = standard.choose(view)
        game.copy().play(chosen)
        assert chosen.kind in {move.kind for move in view.moves}
        game.play(random.choose(view))


@pytest.mark.parametrize(("title", "players"), [("1882", 6), ("1830", 2), ("1889", 4)])
def test_the_standard_bot_has_a_legal_move_wherever_random_play_leads(title, players):
    check_legal_after_random_play(title, players, rounds=12)


@pytest.mark.long
@pytest.mark.parametrize(("title", "players"), EVERY_TABLE)
def test_the_standard_bot_has_a_legal_move_at_every_table(title, players):
    check_legal_after_random_play(title, players, rounds=40)


@pytest.mark.long
def test_the_standard_bot_plays_by_optional_rules():
    rules = ["optional_6_train", "multiple_brown_from_ipo"]

    assert play_out("1830", ["standard"] * 4, seed=1, optional_rules=rules)[0].finished


@pytest.mark.long
@pytest.mark.parametrize("bot", ["standard", "random"])
@pytest.mark.parametrize(("title", "players"), EVERY_TABLE)
def test_bots_of_one_kind_finish_at_every_table(title, players, bot):
    assert all(game.finished for game in play_games(title, [bot] * players, games=2, seed=1))


@pytest.mark.long
@pytest.mark.parametrize(("title", "players"), EVERY_TABLE)
def test_the_standard_bot_nearly_always_beats_random_bots_at_every_table(title, players):
    games = list(play_games(title, ["standard", *["random"] * (players - 1)], games=6, seed=1))

    assert all(game.finished for game in games)
    assert sum(game.places[game.bots.index("standard")] == 1 for game in games) >= 5
