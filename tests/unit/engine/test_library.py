import json

import pytest
from click.testing import CliRunner

import roundhouse
from roundhouse.cli import main
from roundhouse_proto.rail.v1.moves_pb2 import Bid, VoteToEnd


def new_game(**options):
    return roundhouse.new_game("1882", ["Anna", "Ben", "Cleo"], **{"seed": 7} | options)


def test_a_copy_goes_on_without_the_original():
    game = new_game()
    twin = game.copy()

    twin.play(twin.moves()[0])

    assert (game.next_seat, twin.next_seat) == (0, 1)
    assert [one.view().state.players[0].cash for one in (game, twin)] == [600, 580]
    assert "Anna gets HB for $20." in set(twin.log()) - set(game.log())


def test_a_move_with_a_range_takes_another_amount():
    game = new_game()
    bid = next(move for move in game.moves() if move.label == "Bid $185 on CP")

    game.play(raised := bid.at(200))

    assert (raised.label, bid.message.price) == ("Bid $200 on CP", 185)
    assert game.log()[-2] == "Anna bids $200 on CP."


def test_a_view_has_moves_only_for_the_seat_to_act():
    game = new_game()

    assert [len(game.view(seat).moves) for seat in (0, 1, None)] == [6, 0, 0]


@pytest.mark.parametrize(
    ("seat", "code"), [(1, "out_of_turn"), (3, "seat_out_of_range"), (-1, "seat_out_of_range")]
)
def test_a_move_by_the_wrong_seat_is_refused(seat, code):
    with pytest.raises(roundhouse.Refusal) as refusal:
        new_game().play(Bid(private="HB", price=20), seat)

    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("title", "players", "options", "cause"),
    [
        ("1846", 4, {}, "The title is one of"),
        ("1830", 4, {"rebellion": "open"}, "1830 has no option rebellion"),
        ("1889", 4, {"optional_rules": ["beginner_game"]}, "optional rule 'beginner_game'"),
        ("1882", 1, {}, "for 2 to 6 players, not 1"),
        ("1882", 7, {}, "for 2 to 6 players, not 7"),
        ("1882", 4, {"rebellion": "secret"}, "rebellion"),
        ("1882", 4, {"colour": "red"}, "colour"),
        ("1882", 4, {"rebellion_train": "4"}, "Set rebellion to open"),
        ("1882", 4, {"bonus_share": "SC"}, "bonus_share is one of"),
    ],
)
def test_a_game_that_cannot_be_is_refused_with_the_cause(title, players, options, cause):
    with pytest.raises(roundhouse.Refusal, match=cause):
        roundhouse.new_game(title, players, **options)


def test_a_hidden_rebellion_shows_nowhere_until_the_game_is_over():
    games = [new_game(seed=seed, bonus_share="GT") for seed in range(30)]

    assert len({(game.view(0).state.SerializeToString(), *game.log()) for game in games}) == 1

    for game in games:
        for seat in range(3):
            game.play(VoteToEnd(agree=True), seat)
    assert {game.view().state.rebellion_train for game in games} == {"3", "4", "5", "6"}


def test_a_bot_agrees_to_end_only_once_another_seat_has():
    game, bot = new_game(), roundhouse.bot("random")
    assert bot.consent(game.view(1)) is None

    game.play(VoteToEnd(agree=True), seat=0)
    for seat in (1, 2):
        game.play(bot.consent(game.view(seat)))

    assert game.finished
    assert [standing.place for standing in game.standings()] == [1, 1, 1]


def selfplay(*arguments):
    return CliRunner().invoke(main, ["selfplay", "1882", *arguments])


def test_selfplay_repeats_itself_for_a_seed():
    first, again, other = (selfplay("--players", "5", "--seed", seed, "--json").stdout for seed in "112")

    assert first == again != other
    line = json.loads(first)
    assert line["finished"] and line["bots"] == ["random"] * 5 and min(line["places"]) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--players", "9"], "2 to 6 players"),
        (["--players", "3", "--bots", "random,random"], "2 bots for 3 seats"),
        (["--bots", "random,clever"], "A bot is one of"),
    ],
)
def test_selfplay_names_what_is_wrong(arguments, cause):
    result = selfplay(*arguments)

    assert result.exit_code != 0 and cause in result.stderr
