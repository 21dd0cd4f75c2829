"""Celery's consumer, quick to come back. Only workers load it."""

from typing import Any

from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown
from kombu import Connection

PAUSES: dict[str, Any] = {"interval_start": 0.25, "interval_step": 0.25, "interval_max": 0.75}


class PromptConsumer(Consumer):
    def ensure_connected(self, conn: Connection) -> Connection:
        """Celery's own pauses grow from 2 s to 30 s, and no setting changes them."""
        return conn.ensure_connection(callback=maybe_shutdown, **PAUSES)
