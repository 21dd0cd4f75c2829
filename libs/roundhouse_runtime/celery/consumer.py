"""Celery's consumer, quick to come back. Only workers load it."""

from functools import cache
from typing import Any

from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown
from kombu import Connection
from kombu.transport import redis, virtual
from redis import exceptions

from roundhouse_runtime.redis.address import Address
from roundhouse_runtime.redis.masters import FRESH, Masters, SlotMap

PAUSES: dict[str, Any] = {"interval_start": 0.25, "interval_step": 0.25, "interval_max": 0.75}


class PromptConsumer(Consumer):
    _checks: Any = None

    def ensure_connected(self, conn: Connection) -> Connection:
        """Celery's own pauses grow from 2 s to 30 s, and no setting changes them."""
        return conn.ensure_connection(callback=maybe_shutdown, **PAUSES)

    def register_with_event_loop(self, hub: Any) -> None:
        """A frozen master would keep the worker waiting for ever, so it starts over when another is named."""
        super().register_with_event_loop(hub)
        masters = _masters(self.app.conf.roundhouse_broker_url)
        first = masters.chart()
        first = first if isinstance(first, SlotMap) else first.result()

        def check() -> None:
            if isinstance(chart := masters.chart(), SlotMap) and chart != first:
                raise exceptions.ConnectionError("The broker has a new master.")

        if self._checks:
            self._checks.cancel()
        self._checks = hub.call_repeatedly(FRESH, check)


@cache
def _masters(url: str) -> Masters:
    return Masters(Address.parse(url))


class _ReleasingQoS(redis.QoS):
    def ack(self, delivery_tag: str) -> None:
        """If Redis is away, Kombu's own keeps the task's slot, and the worker never takes another."""
        try:
            super().ack(delivery_tag)
        finally:
            virtual.QoS.ack(self, delivery_tag)


redis.Channel.QoS = _ReleasingQoS
