"""How many streams each caller has open at this gateway."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Mapping

from roundhouse_events.errors import TooOften

RETRY_SECONDS = 5


class OpenStreams:
    def __init__(self) -> None:
        self._open: Counter[str] = Counter()

    def hold(self, limits: Mapping[str, int]) -> None:
        """Takes a place under each name until the current task ends.

        Every transport serves a request in a task of its own, so the place comes back however the stream
        ends, and even if it never starts.
        """
        for who, most in limits.items():
            if self._open[who] >= most:
                raise TooOften(
                    "too_many_streams",
                    "At most {most} streams may be open at once. Close one, or try again in {seconds} s.",
                    most=most,
                    seconds=RETRY_SECONDS,
                )
        task = asyncio.current_task()
        assert task
        self._open.update(limits.keys())
        task.add_done_callback(lambda _: self._release(limits))

    def _release(self, names: Iterable[str]) -> None:
        for who in names:
            self._open[who] -= 1
            if not self._open[who]:
                del self._open[who]
