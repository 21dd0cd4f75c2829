"""Tracks open streams, to count them and to close them when the gateway drains."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prometheus_client import Gauge

OPEN_STREAMS = Gauge("roundhouse_open_streams", "Streams open on this gateway.", ["transport"])


class ListenerRegistry:
    def __init__(self) -> None:
        self._closers: set[Callable[[], object]] = set()
        self._draining = False

    @contextmanager
    def track(self, transport: str, close: Callable[[], object] | None) -> Iterator[None]:
        """`close` is None for a stream that the server ends by itself."""
        if close and self._draining:
            close()
        elif close:
            self._closers.add(close)
        try:
            with OPEN_STREAMS.labels(transport).track_inprogress():
                yield
        finally:
            if close:
                self._closers.discard(close)

    def close_all(self) -> None:
        """Closes every stream, now and from now on. Listeners resume at another gateway."""
        self._draining = True
        while self._closers:
            self._closers.pop()()


LISTENERS = ListenerRegistry()
for _transport in "sse", "websocket", "grpc":
    OPEN_STREAMS.labels(_transport)
