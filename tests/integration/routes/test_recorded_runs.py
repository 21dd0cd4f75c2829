"""Best runs in the recorded games of 1830 and 1889."""

import gzip
import json

import pytest

from roundhouse.replay import LocalTable
from roundhouse.routes.runs import runs_of
from roundhouse_kernel.json_codec import to_document
from roundhouse_operations.rules import runs
from roundhouse_operations.rules.exports.reading import read
from roundhouse_proto.rail.v1.moves_pb2 import RunTrains
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import playable, solve
from tests.support.paths import SHARED
from tests.support.recorded.games import exports
from tests.support.routes.referee import assert_legal

pytestmark = pytest.mark.recorded
TITLES = ["1830", "1889"]


class Reviewer(LocalTable):
    """Before each run, has the rules and the referee judge the best one."""

    reviewed = 0

    def play(self, seat, move):
        if isinstance(move, RunTrains):
            position = Position.from_state(self.state)
            best = solve(position)
            [accepted] = runs.run(self.state, RunTrains(routes=playable(best)))
            [played] = runs.run(self.state, move)
            assert best.optimal
            assert best.revenue == accepted.revenue >= played.revenue
            assert_legal(to_document(position.message()), best.document())
            self.reviewed += 1
        super().play(seat, move)


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("part", [slice(1), pytest.param(slice(1, None), marks=pytest.mark.long)])
def test_the_rules_accept_each_best_run_and_no_player_did_better(title, part):
    reviewed = 0
    for file in exports(title)[part]:
        export = read(file.read_bytes(), [title])
        table = Reviewer(export)
        list(export.steps(table))
        reviewed += table.reviewed
    assert reviewed


@pytest.mark.long
@pytest.mark.parametrize("title", TITLES)
def test_best_runs_have_the_values_that_were_proven_on_graphs(title):
    found = {
        f"{title}/{file.stem}@{run.action}": (run.played, solve(run.position).revenue)
        for file in (SHARED / title / "games" / "real").glob("*.json")
        for run in runs_of(read(file.read_bytes(), [title]))
    }
    graphs = map(
        json.loads, gzip.decompress((SHARED / "graphs" / f"{title}.jsonl.gz").read_bytes()).splitlines()
    )
    expected = {graph["name"]: (graph["played"], graph["best"]) for graph in graphs}
    assert {name: found.get(name) for name in expected} == expected
