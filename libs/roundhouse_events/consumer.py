"""Celery's consumer, quick to come back. Only workers load it."""

from typing import Any

from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown
from kombu import Connection
from kombu.transport import redis, virtual

PAUSES: dict[str, Any] = {"interval_start": 0.25, "interval_step": 0.25, "interval_max": 0.75}


class PromptConsumer(Consumer):
    def ensure_connected(self, conn: Connection) -> Connection:
        """Celery's own pauses grow from 2 s to 30 s, and no setting changes them."""
        return conn.ensure_connection(callback=maybe_shutdown, **PAUSES)


class _ReleasingQoS(redis.QoS):
    def ack(self, delivery_tag: str) -> None:
        """If Redis is away, Kombu's own keeps the task's slot, and the worker never takes another."""
        try:
            super().ack(delivery_tag)
        finally:
            virtual.QoS.ack(self, delivery_tag)


redis.Channel.QoS = _ReleasingQoS
