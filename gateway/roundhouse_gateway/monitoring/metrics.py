"""Metrics, logs and traces of public calls, for every transport."""

import logging
import time
from functools import cache
from http import HTTPStatus

from prometheus_client import Counter, Histogram

from roundhouse_runtime.http_binding import Binding
from roundhouse_runtime.telemetry import request_context
from roundhouse_runtime.telemetry.metrics import BUCKETS

REQUESTS = Counter("roundhouse_requests", "Public calls answered.", ["call", "status"])
SECONDS = Histogram(
    "roundhouse_request_seconds", "Time to the start of a public call's response.", ["call"], buckets=BUCKETS
)

logger = logging.getLogger(__name__)
_requests, _seconds = cache(REQUESTS.labels), cache(SECONDS.labels)


def record_call(call: Binding, status: int, start: float) -> None:
    """`status` is an HTTP status, and `start` is a value of `perf_counter`."""
    name, seconds = call.name, time.perf_counter() - start
    _seconds(name).observe(seconds)
    _requests(name, int(status)).inc()
    logger.info("%s: %d in %.1f ms", name, status, seconds * 1000)
    if request_context.traces:
        request_context.traces.note(f"{status:d}", status >= HTTPStatus.INTERNAL_SERVER_ERROR, name)
