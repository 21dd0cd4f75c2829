"""Each seat's score, round by round."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Generic

from google.protobuf.message import Message

from roundhouse_kernel.rules import S, Title
from roundhouse_proto.game.v1.game_pb2 import Measure, RoundScores


class Scoresheet(Generic[S]):
    """A round is scored at the event that starts the next, before anything happens in that one."""

    def __init__(self, title: Title[S]) -> None:
        self._title = title
        self._state = title.fold.empty()
        self._ended: tuple[RoundScores, ...] = ()
        self._round = ""
        self._version = 0

    def add(self, version: int, events: Iterable[Message]) -> None:
        for event in events:
            self._title.fold.evolve(self._state, event)
            self._version, name = version, self._title.round(self._state)
            if self._round and name != self._round:
                self._ended += (self._scored(),)
            self._round = name

    def rounds(self) -> Sequence[RoundScores]:
        """The scores of every round, including the current one so far."""
        return (*self._ended, self._scored()) if self._round else self._ended

    def copy(self) -> "Scoresheet[S]":
        copied = copy(self)
        copied._state = self._title.fold.copy(self._state)
        return copied

    def _scored(self) -> RoundScores:
        scores = [standing.score for standing in self._title.standings(self._state)]
        measures = [Measure(id=id, values=values) for id, values in self._title.measures(self._state).items()]
        return RoundScores(round=self._round, version=self._version, scores=scores, measures=measures)
