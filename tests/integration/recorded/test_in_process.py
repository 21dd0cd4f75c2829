import pytest

import roundhouse
from roundhouse.replay import LocalTable
from roundhouse.titles import load_title
from roundhouse_kernel.envelope import move_kind
from roundhouse_operations.rules.exports.reading import read
from roundhouse_proto.rail.v1.moves_pb2 import RunTrains
from tests.support.recorded.games import (
    EXPORTS,
    assert_same_trace,
    cut_short,
    expected_trace,
    illegal_moves,
    traced,
)

pytestmark = pytest.mark.recorded
every_export = pytest.mark.parametrize("path", EXPORTS, ids=lambda path: path.stem)


@every_export
def test_a_recorded_game_matches_its_trace_after_every_action(path):
    assert_same_trace(traced(path.read_bytes()), expected_trace(path))


@every_export
def test_our_export_of_a_recorded_game_has_the_same_plays_and_reads_back(path):
    game = roundhouse.import_game(path)

    again = roundhouse.import_game(game.export())

    assert again.view().state == game.view().state
    assert kinds_of_play(game.export()) == kinds_of_play(path.read_bytes())


def kinds_of_play(data):
    return [action.type for entry in read(data).entries for action in entry.plays]


@every_export
def test_every_recorded_move_was_on_the_list(path):
    export = read(path.read_bytes())

    export.play(ListCheckingTable(export))


class ListCheckingTable:
    def __init__(self, export):
        self.game = load_title("1882").set_up(len(export.players), export.options, b"")
        self.state = self.game.state

    def play(self, seat, move):
        kind = move_kind(move)
        if not kind.any_time and not isinstance(move, RunTrains):
            assert kind.service in self.game.turn.services
            assert any(
                covers(choice, move)
                for choice in load_title("1882").rules[kind.service].moves(self.state, seat)
            ), move
        self.game.play(seat, move)


def covers(choice, move):
    if choice.range and type(choice.move) is type(move):
        field, least, most, step = choice.range
        setattr(choice.move, field, amount := getattr(move, field))
        return amount in range(least, most + 1, step) and choice.move == move
    return choice.move == move


@pytest.mark.parametrize("case", illegal_moves(), ids=lambda case: f"{case['game']}@{case['after']}")
def test_an_illegal_move_is_refused_and_leaves_the_game_unchanged(case):
    export = read(cut_short(case["game"], case["after"], then=[case["action"]]))
    table = LocalTable(export)
    steps = export.steps(table)
    for _ in export.entries[:-1]:
        next(steps)
    before = table.state.copy()

    with pytest.raises(roundhouse.Refusal, match=f"^Action {case['after'] + 1} "):
        next(steps)

    assert table.state == before
