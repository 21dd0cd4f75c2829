"""Runs `offloaded` computations in child processes, shared fairly between organisers."""

import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

from roundhouse_runtime.scheduling.background import BackgroundProcesses
from roundhouse_runtime.scheduling.fair import FairSemaphore
from roundhouse_tournaments.pairing.offloading import RESULTS, Computation, ResultNeeded

T = TypeVar("T")

PROCESSES = 8
PROCESSES_PER_ORGANISER = 2
"""One process for each offloaded function, so that standings never wait for a pairing."""


class _Result(NamedTuple):
    computation: Computation
    wanted_at: float
    value: object


ResultCache = dict[object, _Result]
"""One tournament's latest results, by function."""


class OffloadPool:
    def __init__(self) -> None:
        self._processes = BackgroundProcesses()
        self._shares = FairSemaphore(PROCESSES, PROCESSES_PER_ORGANISER, 1)

    async def run(
        self,
        attempt: Callable[[], Awaitable[T]],
        organiser: Callable[[], str],
        results: ResultCache,
        *,
        exact: bool,
    ) -> T:
        """Repeat the attempt until it has every result that it needs.

        Unless `exact`, a result for any state since this call began is accepted. Otherwise a reader would
        never catch up with a tournament whose games end faster than it can be ranked.
        """
        began = time.monotonic()

        def result_of(computation: Computation) -> object:
            known = results.get(computation.function)
            if known and ((not exact and known.wanted_at >= began) or known.computation == computation):
                return known.value
            raise ResultNeeded(computation)

        token = RESULTS.set(result_of)
        try:
            while True:
                try:
                    return await attempt()
                except ResultNeeded as needed:
                    function = needed.computation.function
                async with self._shares.slot((organiser(), function)):
                    # Another caller may have computed it meanwhile, or the tournament may have moved on.
                    wanted_at = time.monotonic()
                    try:
                        return await attempt()
                    except ResultNeeded as needed:
                        computation = needed.computation
                    value = await self._processes.run(computation.function, *computation.arguments)
                    results[computation.function] = _Result(computation, wanted_at, value)
        finally:
            RESULTS.reset(token)

    async def compute(self, organiser: str, work: Callable[[], T]) -> T:
        """Run work that needs no tournament's state, such as reading a sheet. It must be picklable."""
        async with self._shares.slot((organiser, self.compute)):
            return await self._processes.run(work)

    async def close(self) -> None:
        await self._processes.close()
