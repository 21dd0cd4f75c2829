"""The streams that are open, to be counted, and ended when the gateway drains."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prometheus_client import Gauge

OPEN_STREAMS = Gauge("roundhouse_open_streams", "Streams open on this gateway.", ["transport"])


class Listeners:
    def __init__(self) -> None:
        self._ends: set[Callable[[], object]] = set()
        self._closed = False

    @contextmanager
    def listening(self, transport: str, end: Callable[[], object] | None) -> Iterator[None]:
        """`end` is None for a stream that the server ends by itself."""
        if end and self._closed:
            end()
        elif end:
            self._ends.add(end)
        try:
            with OPEN_STREAMS.labels(transport).track_inprogress():
                yield
        finally:
            if end:
                self._ends.discard(end)

    def send_away(self) -> None:
        """Each listener then resumes at another gateway."""
        self._closed = True
        while self._ends:
            self._ends.pop()()


LISTENERS = Listeners()
for _transport in "sse", "websocket", "grpc":
    OPEN_STREAMS.labels(_transport)
