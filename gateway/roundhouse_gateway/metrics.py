"""What is counted of public calls, by either transport."""

import time

from prometheus_client import Counter, Histogram

from roundhouse_events.binding import Binding

REQUESTS = Counter("roundhouse_requests", "Public calls answered.", ["call", "status"])
SECONDS = Histogram("roundhouse_request_seconds", "Time to the start of a public call's answer.", ["call"])


def count(call: Binding, status: int, start: float) -> None:
    """`status` is HTTP's, and `start` a reading of `perf_counter`."""
    SECONDS.labels(call.method.name).observe(time.perf_counter() - start)
    REQUESTS.labels(call.method.name, int(status)).inc()
