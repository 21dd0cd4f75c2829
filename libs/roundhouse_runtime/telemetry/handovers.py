"""Carries a request's id and trace through an inbox, and measures each hand-over."""

import time
from collections.abc import Awaitable, Callable

from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.telemetry import metrics
from roundhouse_runtime.telemetry.request_context import RequestContext


def record_lag(inbox: str, entry_id: bytes) -> None:
    """A stream entry's id starts with Redis's time, in milliseconds."""
    metrics.HANDOVER_LAG.labels(inbox).observe(max(0, time.time() - int(entry_id.partition(b"-")[0]) / 1000))


async def run_handover(inbox: str, context: bytes, handle: Callable[[], Awaitable[None]]) -> None:
    start, outcome = time.perf_counter(), metrics.OK
    with RequestContext(f"handover {inbox}", context.decode(errors="replace"), queued=True):
        try:
            await handle()
        except Exception as error:
            outcome = metrics.UNAVAILABLE if isinstance(error, Unavailable) else metrics.FAILED
            raise
        finally:
            metrics.record("handover", inbox, outcome, start)
