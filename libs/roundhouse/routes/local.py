"""Searching in this process."""

import gc
from collections.abc import Generator, Iterable, Iterator
from time import perf_counter
from typing import Any

from google.protobuf.message import Message

from roundhouse import analysis
from roundhouse.routes.outcome import Outcome, graph_has_no_tiles, is_graph
from roundhouse_kernel.codec import to_document
from roundhouse_kernel.messages import Refusal
from roundhouse_rail.routes.answer import Answer
from roundhouse_rail.routes.files import PositionEntry
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import solve, warm_up

_BURST_SECONDS = 0.1
_OPENING = {
    "phase": "2",
    "corporation": "CNR",
    "trains": ["2"],
    "tokens": [{"hex": "D8", "city": 0, "owner": "CNR"}],
}


class LocalSolver:
    def __init__(self, what_if: bool) -> None:
        self._what_if = what_if
        warm_up()
        self._answer(_OPENING)  # Pays for the imports and tables that the first position would.

    def outcomes(self, entries: Iterable[PositionEntry]) -> Generator[Outcome, None, None]:
        waiting = iter(entries)
        while burst := self._burst(waiting):
            for entry, answer, ms in burst:
                if isinstance(answer, Refusal):
                    yield Outcome(entry, answer)
                else:
                    yield Outcome(
                        entry, answer.document() if isinstance(answer, Answer) else to_document(answer), ms
                    )

    def _burst(
        self, entries: Iterator[PositionEntry]
    ) -> list[tuple[PositionEntry, Answer | Message | Refusal, float]]:
        """A search takes less time than printing its answer, so output and garbage wait until a pause."""
        burst = []
        pause = perf_counter() + _BURST_SECONDS
        gc.disable()
        try:
            for entry in entries:
                start = perf_counter()
                answer = self._answer(entry.value)
                end = perf_counter()
                burst.append((entry, answer, (end - start) * 1000))
                if end > pause:
                    break
        finally:
            gc.enable()
        return burst

    def _answer(self, value: Any) -> Answer | Message | Refusal:
        if isinstance(value, Refusal):
            return value
        try:
            if is_graph(value):
                return graph_has_no_tiles() if self._what_if else analysis.best_run_on_graph(value)
            return analysis.what_if(value) if self._what_if else solve(Position.from_json(value))
        except Refusal as refusal:
            return refusal
