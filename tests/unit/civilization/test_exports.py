"""A game's file replays to the same state, and a bad file is refused by its cause."""

import json
import random

import pytest
from click.testing import CliRunner

import roundhouse
from roundhouse.cli import main
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.civilization.v1.events_pb2 import PlansChanged


def played(moves, **options):
    game = roundhouse.new_game("civilization", ["Ana Sá", "Ben", "Cleo"], seed=4, **options)
    chance = random.Random(4)
    while moves and not game.finished:
        game.play(chance.choice(game.moves()))
        moves -= 1
    return game


@pytest.fixture(scope="module")
def game():
    return played(10_000, round_limit=4)


@pytest.mark.parametrize("moves", [0, 2, 150])
@pytest.mark.parametrize(
    "options",
    [{}, {"map": "ready_made", "explore_from": "any_edge"}, {"scenario": {"ready_made": True, "dice": [2]}}],
)
def test_an_export_replays_to_the_same_state(moves, options):
    game = played(moves, **options)

    again = roundhouse.import_game(game.export())

    assert again._table.state == game._table.state
    assert (again.players, again.log(), again.export()) == (game.players, game.log(), game.export())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_export_reads_the_same_however_it_was_saved(game, encoding):
    saved = game.export().decode().replace("\n", "\r\n\r\n").encode(encoding)

    assert roundhouse.import_game(saved).export() == game.export()


def test_the_log_of_a_finished_game_leaves_the_plans_out(game):
    events = [event for batch in game._table.batches for event in batch.events]

    assert len(game.log()) == sum(not isinstance(event, PlansChanged) for event in events) < len(events)


def test_replay_tells_the_title_from_the_file_and_prints_the_places(game):
    result = CliRunner().invoke(main, ["replay", "-"], input=game.export())

    first, *places = result.output.splitlines()
    assert first == "-: every move is legal; ended by the round limit in round 4."
    assert [line.split("  ")[1] for line in places] == [
        f"{standing.place}. {standing.player}" for standing in sorted(game.standings(), key=lambda s: s[::3])
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"title": "1882"}, "This is a game of 1882"),
        ({"title": None}, "names no title"),
        ({"version": 2, "boards": []}, "`version` is 2"),
        ({"version": None}, "`version` is null"),
        ({"moves": None}, "`moves` is missing"),
        ({"seed": "AAAA"}, "`seed` must be 32 bytes"),
        ({"players": ["Anna"], "moves": []}, "2 to 5 players, not 1"),
        ({"options": {"map": "round"}}, "`options.map`"),
        ({"moves": [{"seat": 3, "move": {"done": {}}}]}, "`moves[0]` needs the seat"),
        ({"moves": [{"seat": 0, "move": {}}]}, "`moves[0]` needs the seat"),
        ({"moves": [{"seat": 0, "move": {"bid": {}}}]}, "`moves[0].move.bid`"),
        ({"moves": [{"seat": 0, "move": {"done": {}}}]}, "`moves[0]` is refused"),
        ({"moves": [{}] * 50_001}, "at most 50000 moves"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(game, change, cause):
    file = json.dumps(json.loads(game.export()) | change).encode()

    with pytest.raises(Refusal) as refused:
        roundhouse.import_game(file, "civilization")

    assert cause in str(refused.value)


def test_a_file_that_was_cut_short_is_said_to_be(game):
    with pytest.raises(Refusal, match="truncated"):
        roundhouse.import_game(game.export()[:-40])
