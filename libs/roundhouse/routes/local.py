"""Searching in this process."""

import gc
from collections.abc import Generator, Iterable, Iterator
from time import perf_counter
from typing import Any

from google.protobuf.message import Message

from roundhouse import analysis
from roundhouse.routes.solver import SolverResult, no_what_if, spec_of
from roundhouse_kernel.json_codec import to_document
from roundhouse_kernel.messages import Refusal
from roundhouse_rail.routes.answer import Answer
from roundhouse_rail.routes.files import PositionEntry
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import solve, warm_up
from roundhouse_rail.spec import Spec
from roundhouse_routing.rules.kinds import MapKind, kind_of
from roundhouse_routing.rules.warm_up import warm_up_for

_BATCH_SECONDS = 0.1


class LocalSolver:
    def __init__(self, what_if: bool) -> None:
        self._what_if = what_if
        self._prepared: set[Spec] = set()

    def results(self, entries: Iterable[PositionEntry]) -> Generator[SolverResult, None, None]:
        waiting = iter(entries)
        while batch := self._solve_batch(waiting):
            for entry, answer, ms in batch:
                if isinstance(answer, Refusal):
                    yield SolverResult(entry, answer)
                else:
                    document = answer.document() if isinstance(answer, Answer) else to_document(answer)
                    yield SolverResult(entry, document, ms)

    def _solve_batch(
        self, entries: Iterator[PositionEntry]
    ) -> list[tuple[PositionEntry, Answer | Message | Refusal, float]]:
        """A search takes less time than printing its answer, so output and garbage collection wait."""
        batch = []
        batch_end = 0.0
        gc.disable()
        try:
            for entry in entries:
                if kind := kind_of(entry.value):
                    warm_up_for(kind)
                elif not isinstance(entry.value, Refusal):
                    self._prepare(spec_of(entry.value))
                batch_end = batch_end or perf_counter() + _BATCH_SECONDS  # Not counting the warm-up.
                start = perf_counter()
                answer = self._answer(entry.value, kind)
                end = perf_counter()
                batch.append((entry, answer, (end - start) * 1000))
                if end > batch_end:
                    break
        finally:
            gc.enable()
        return batch

    def _prepare(self, spec: Spec) -> None:
        """So that a title's first position is not timed with the imports and the building of tables."""
        if spec not in self._prepared:
            self._prepared.add(spec)
            warm_up(spec.id)
            phase, corporation = next(iter(spec.phases)), next(iter(spec.corporations))
            self._answer({"title": spec.id, "phase": phase, "corporation": corporation})

    def _answer(self, value: Any, kind: MapKind | None = None) -> Answer | Message | Refusal:
        if isinstance(value, Refusal):
            return value
        try:
            if kind:
                return no_what_if(kind) if self._what_if else kind.search(value).solve()
            return analysis.what_if(value) if self._what_if else solve(Position.from_json(value))
        except Refusal as refusal:
            return refusal
