"""The runs that were made in a game."""

from collections.abc import Iterator
from typing import NamedTuple

from google.protobuf.message import Message

from roundhouse.replay import LocalTable
from roundhouse_operations.rules.exports.reading import Export
from roundhouse_operations.rules.view import round_name
from roundhouse_proto.rail.v1.moves_pb2 import RunTrains
from roundhouse_rail.routes.position import Position


class Run(NamedTuple):
    action: int
    round: str
    president: str
    position: Position
    """Just before the run."""
    played: int


def runs_of(export: Export) -> Iterator[Run]:
    """Refuses an illegal action on reaching it."""
    table = _WatchedTable(export)
    for action in export.steps(table):
        yield from (run._replace(action=action) for run in table.runs)
        table.runs.clear()


class _WatchedTable(LocalTable):
    """Notes each run as it is made, since one action may hold several moves."""

    def __init__(self, export: Export) -> None:
        super().__init__(export)
        self._players = export.players
        self.runs: list[Run] = []

    def play(self, seat: int, move: Message) -> None:
        if not isinstance(move, RunTrains):
            super().play(seat, move)
            return
        before = self.state.copy()
        super().play(seat, move)
        played = self.state.corporations[before.operator.id].revenue
        self.runs.append(Run(0, round_name(before), self._players[seat], Position.from_state(before), played))
