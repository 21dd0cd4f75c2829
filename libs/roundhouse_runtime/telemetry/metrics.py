"""The Prometheus metrics of calls, hand-overs and tasks."""

import logging
import time
from collections.abc import Callable
from functools import cache

from prometheus_client import Counter, Histogram

from roundhouse_runtime.telemetry import request_context

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
OK, REFUSED, UNAVAILABLE, FAILED = "ok", "refused", "unavailable", "failed"

SECONDS = Histogram(
    "roundhouse_work_seconds",
    "Duration of a piece of work. The kind is call, handover or task.",
    ["kind", "name"],
    buckets=BUCKETS,
)
UNSUCCESSFUL = Counter(
    "roundhouse_work_troubles",
    "Work that did not succeed. The outcome is refused, unavailable or failed.",
    ["kind", "name", "outcome"],
)
HANDOVER_LAG = Histogram(
    "roundhouse_handover_lag_seconds",
    "Time from an append until its handler starts, including any skew between Redis's clock and this part's.",
    ["inbox"],
    buckets=BUCKETS,
)
UNAUTHENTICATED_CALLS = Counter(
    "roundhouse_unauthenticated_calls", "Calls refused for a missing or wrong service secret."
)

logger = logging.getLogger(__name__)
_seconds = cache(SECONDS.labels)


def count_locally(kind: str, name: str, outcome: str, seconds: float) -> None:
    _seconds(kind, name).observe(seconds)
    if outcome != OK:
        UNSUCCESSFUL.labels(kind, name, outcome).inc()


count: Callable[[str, str, str, float], None] = count_locally
"""A process that serves no metrics replaces this, to forward its counts to one that does."""


def record(kind: str, name: str, outcome: str, start: float) -> None:
    """`start` is a reading of `perf_counter`."""
    seconds = time.perf_counter() - start
    count(kind, name, outcome, seconds)
    if request_context.traces:
        request_context.traces.note(outcome, outcome in (UNAVAILABLE, FAILED))
    logger.info("%s %s: %s in %.1f ms", kind, name, outcome, seconds * 1000)
