"""Carries a request's id and trace into Celery's tasks, and counts them."""

import time
from threading import get_ident
from typing import Any

from celery import signals

from roundhouse_runtime.telemetry import metrics
from roundhouse_runtime.telemetry.request_context import RequestContext, current_context

_HEADER = "roundhouse_cause"
_running: dict[tuple[int, str], tuple[RequestContext, float]] = {}
"""Keyed by thread too, because after an outage the broker can redeliver a task that is still running."""


def connect() -> None:
    """Idempotent."""
    signals.before_task_publish.connect(_on_publish)
    signals.task_prerun.connect(_on_start)
    signals.task_postrun.connect(_on_end)


def _on_publish(headers: dict[str, Any], **_: object) -> None:
    headers[_HEADER] = current_context()


def _on_start(task_id: str, task: Any, **_: object) -> None:
    work = RequestContext(f"task {task.name}", str(task.request.get(_HEADER) or ""), queued=True)
    _running[get_ident(), task_id] = work.__enter__(), time.perf_counter()


def _on_end(task_id: str, task: Any, state: str, **_: object) -> None:
    work, start = _running.pop((get_ident(), task_id))
    metrics.record("task", task.name, metrics.OK if state == "SUCCESS" else metrics.FAILED, start)
    work.__exit__()
