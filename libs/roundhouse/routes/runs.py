"""The runs that were made in a game."""

from collections.abc import Iterator
from typing import NamedTuple

from google.protobuf.message import Message

from roundhouse.replay import LocalTable
from roundhouse_operations.rules.exports.reading import Export
from roundhouse_proto.rail.v1.moves_pb2 import RunTrains
from roundhouse_rail.routes.position import Position
from roundhouse_rail.turn import round_name


class ExportedRun(NamedTuple):
    action: int
    round: str
    president: str
    position: Position
    """Just before the run."""
    played: int


def runs_of(export: Export) -> Iterator[ExportedRun]:
    """Refuses an illegal action on reaching it."""
    table = _RunRecorder(export)
    for action in export.steps(table):
        yield from (run._replace(action=action) for run in table.runs)
        table.runs.clear()


class _RunRecorder(LocalTable):
    """Records each run as it is made, since one action may hold several moves."""

    def __init__(self, export: Export) -> None:
        super().__init__(export)
        self._players = export.players
        self.runs: list[ExportedRun] = []

    def play(self, seat: int, move: Message) -> None:
        if not isinstance(move, RunTrains):
            super().play(seat, move)
            return
        before = self.state.copy()
        super().play(seat, move)
        played = self.state.corporations[before.operator.id].revenue
        self.runs.append(
            ExportedRun(0, round_name(before), self._players[seat], Position.from_state(before), played)
        )
