"""Carries a request's id and trace into Celery's tasks, and counts them."""

import time
from threading import get_ident
from typing import Any

from celery import signals

from roundhouse_runtime.telemetry import metrics, probes
from roundhouse_runtime.telemetry.request_context import Work, cause

_HEADER = "roundhouse_cause"
_running: dict[tuple[int, str], tuple[Work, float]] = {}
"""By thread too: after an outage the broker can deliver a task again while it still runs."""


def connect() -> None:
    """Safe to repeat."""
    signals.before_task_publish.connect(_sending)
    signals.task_prerun.connect(_starting)
    signals.task_postrun.connect(_ended)
    signals.worker_ready.connect(_ready)
    signals.worker_shutting_down.connect(_stopping)


def _sending(headers: dict[str, Any], **_: object) -> None:
    headers[_HEADER] = cause()


def _starting(task_id: str, task: Any, **_: object) -> None:
    work = Work(f"task {task.name}", str(task.request.get(_HEADER) or ""), queued=True)
    _running[get_ident(), task_id] = work.__enter__(), time.perf_counter()


def _ended(task_id: str, task: Any, state: str, **_: object) -> None:
    work, start = _running.pop((get_ident(), task_id))
    metrics.record("task", task.name, metrics.OK if state == "SUCCESS" else metrics.FAILED, start)
    work.__exit__()


def _ready(**_: object) -> None:
    probes.ready.set()


def _stopping(**_: object) -> None:
    probes.draining.set()
