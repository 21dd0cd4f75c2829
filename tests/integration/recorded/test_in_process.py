from collections import defaultdict

import pytest

import roundhouse
from roundhouse.replay import LocalTable
from roundhouse.titles import load_title
from roundhouse_kernel.envelope import move_kind
from roundhouse_operations.rules.exports.action import Action
from roundhouse_operations.rules.exports.reading import read
from roundhouse_operations.rules.exports.replay import Replay
from roundhouse_proto.rail.v1.moves_pb2 import RunTrains
from tests.support.rail.tables import covers
from tests.support.recorded.games import (
    EXPORTS,
    TITLES,
    assert_same_trace,
    cut_short,
    expected_trace,
    illegal_moves,
    name_of,
    traced,
)

pytestmark = pytest.mark.recorded
every_export = pytest.mark.parametrize("path", EXPORTS, ids=name_of)


@every_export
def test_a_recorded_game_matches_its_trace_after_every_action(path):
    assert_same_trace(traced(path.read_bytes()), expected_trace(path))


@every_export
def test_our_export_of_a_recorded_game_has_the_same_plays_and_reads_back(path):
    game = roundhouse.import_game(path)

    again = roundhouse.import_game(exported := game.export())

    assert again.view().state == game.view().state
    assert kinds_of_play(exported) == kinds_of_play(path.read_bytes())


def kinds_of_play(data):
    return [action.type for entry in read(data, TITLES).entries for action in entry.plays]


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, id=name_of(path), marks=() if number % 8 == 0 else pytest.mark.long)
        for number, path in enumerate(EXPORTS)
    ],
)
def test_every_recorded_move_was_on_the_list(path):
    export = read(path.read_bytes(), TITLES)

    export.play(ListCheckingTable(export))


class ListCheckingTable:
    def __init__(self, export):
        self.loaded = load_title(export.title)
        self.game = self.loaded.set_up(len(export.players), export.options, b"")
        self.state = self.game.state

    def play(self, seat, move):
        kind = move_kind(move)
        if not kind.any_time and not isinstance(move, RunTrains):
            assert kind.service in self.game.turn.services_for(seat)
            assert any(
                covers(choice, move)
                for choice in self.loaded.rules[kind.service].listed(self.state, self.game.turn, seat)
            ), move
        self.game.play(seat, move)


@pytest.mark.parametrize("title", TITLES)
def test_every_illegal_move_is_refused_and_leaves_the_game_unchanged(title):
    """Each game is replayed once, and its illegal moves are tried on the way."""
    untried = defaultdict(lambda: defaultdict(list))
    for case in illegal_moves():
        if case["title"] == title:
            untried[case["game"]][case["after"]].append(case)
    assert untried

    for game, cases in untried.items():
        export = read(cut_short(title, game, max(cases)), TITLES)
        replay = Replay(LocalTable(export), export.player_ids)
        upcoming = iter([action for entry in export.entries for action in entry.plays][1:])
        for id, plays in [(0, []), *export.entries]:
            for action in plays:
                replay.apply(action, next(upcoming, None))
            for case in cases.pop(id, ()):
                before = replay.table.state.copy()
                with pytest.raises(roundhouse.Refusal):
                    replay.apply(Action(case["action"]), None)
                assert replay.table.state == before, case
        assert not cases, game


@pytest.mark.long
def test_an_import_names_the_illegal_action():
    for case in illegal_moves():
        with pytest.raises(roundhouse.Refusal, match=f"^Action {case['after'] + 1} "):
            roundhouse.import_game(
                cut_short(case["title"], case["game"], case["after"], then=[case["action"]])
            )
