"""Who scores and who is rated, for each way in which a game can end."""

import pytest

from roundhouse_eventstore.games.record import WALKOVERS, GameRecord
from roundhouse_eventstore.games.seats import RATED_MOVES
from roundhouse_eventstore.streams.store import Head
from tests.support.results.games import Game, turn_of


def test_nobody_wins_a_table_at_which_nobody_moves():
    assert Game("a", "b", "c").at(60).adjudicate().result() == ("abandoned", ["3 absent"] * 3, [])


def test_the_last_seat_gains_nothing_when_the_others_forfeit_before_its_turn():
    game = Game("a", "b").changes(0, "forfeited")
    assert game.record.contested

    assert game.moves().changes(1, "forfeited").adjudicate().result() == ("abandoned", ["2 absent"] * 2, [])


@pytest.mark.parametrize("shows_up", [lambda game: game.comes(1), lambda game: game.moves(2)])
def test_a_walkover_scores_for_whoever_came_and_is_not_rated(shows_up):
    game = Game("a", "b").changes(0, "no_show")
    assert game.record.alarm is None

    assert shows_up(game).record.alarm.service == WALKOVERS
    assert game.adjudicate().result() == ("walkover", ["2 absent", "1 played"], [])


def test_one_whose_turn_never_came_scores_only_if_they_showed_up():
    game = Game("a", "b", "c", "d").moves().comes(2).at(60).adjudicate()

    assert game.result() == ("adjudicated", ["2 played", "3 absent", "1 played", "3 absent"], [])


@pytest.mark.parametrize(("turn_came_at", "outcome"), [(10, "2 absent"), (50, "1 played")])
def test_showing_up_is_not_enough_for_one_who_kept_the_table_waiting_half_its_time(turn_came_at, outcome):
    game = Game("a", "b").comes(1).at(turn_came_at).moves().at(60).adjudicate()

    assert game.result()[1][1] == outcome


def test_the_clock_does_not_win_a_game_for_a_player_who_never_moved():
    game = Game("a", "b", "c").comes(2)
    for _ in range(RATED_MOVES):
        game.moves(2).times_out()

    assert game.moves(last=True).result() == ("played_out", ["2 played", "1 played", "3 absent"], [0, 1])


def test_a_bot_wins_only_for_a_player_who_had_moved():
    never = Game("a", "b", "c").changes(2, "timed_out").moves(30, last=True)
    once = Game("a", "b", "c").moves(3).changes(2, "timed_out").moves(30, last=True)

    assert never.result() == ("played_out", ["2 played", "1 played", "3 absent"], [0, 1])
    assert once.result() == ("played_out", ["3 played", "2 played", "1 timed_out"], [0, 1])


def test_a_vote_is_no_move():
    assert Game("a", "b").agree().result() == ("abandoned", ["2 absent"] * 2, [])
    assert Game("a", "b", tournament="").agree().result() == ("agreed", ["2 played", "1 played"], [])


@pytest.mark.parametrize("tournament", ["t", ""])
@pytest.mark.parametrize(
    "end",
    [
        Game.agree,
        Game.adjudicate,
        lambda game: game.changes(0, "resigned").adjudicate(),
        lambda game: game.changes(0, "forfeited").adjudicate(),
    ],
)
def test_however_a_game_ends_early_it_is_rated_only_once_both_have_played(tournament, end):
    def rated(moves):
        return end(Game("a", "b", tournament=tournament).moves(moves)).result()[2]

    assert (rated(2 * RATED_MOVES - 1), rated(2 * RATED_MOVES)) == ([], [0, 1])


def test_resigning_a_game_that_was_played_concedes_it():
    game = Game("a", "b").moves(2 * RATED_MOVES).changes(1, "resigned").adjudicate()

    assert game.result() == ("conceded", ["1 played", "2 resigned"], [0, 1])


def test_moves_that_were_taken_back_do_not_make_a_game_rated():
    game = Game("a", "b", tournament="")
    for _ in range(RATED_MOVES):
        game.moves(2).add({"rewound": {"to_version": 1}}, batch={"turn": turn_of(0)})

    assert game.agree().result()[2] == []


def test_a_short_game_that_its_players_played_out_is_rated():
    assert Game("a", "b").moves(2, last=True).result()[2] == [0, 1]


def test_bots_and_substitutes_score_but_are_not_rated():
    game = Game("a", "b", "c", "bot").moves(4 * RATED_MOVES).changes(2, "substituted", "d").adjudicate()

    assert game.result() == ("adjudicated", ["4 played", "3 played", "2 played", "1 played"], [0, 1])


def test_a_substitute_for_a_no_show_must_come_too():
    game = Game("a", "b", "c").moves(2).changes(2, "no_show").changes(2, "substituted", "d").adjudicate()

    assert game.result()[1][2] == "3 absent"


def test_a_game_that_ended_in_format_1_keeps_the_result_that_it_had():
    game = Game("a", "b").adjudicate()
    game.entries[-1].ClearField("verdict")
    game.record = GameRecord("g")
    for version, entry in enumerate(game.entries, 1):
        game.record = game.record.after(entry, Head(version))

    assert game.result() == ("adjudicated", ["2 played", "1 played"], [0, 1])
