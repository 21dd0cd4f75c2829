"""A Celery consumer that reconnects quickly after an outage or a failover. Only workers import it."""

from functools import cache
from typing import Any

from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown
from kombu import Connection
from kombu.transport import redis, virtual
from redis import exceptions

from roundhouse_runtime.redis.address import RedisAddress
from roundhouse_runtime.redis.masters import REFRESH_SECONDS, MasterDiscovery, SlotMap

BACKOFF: dict[str, Any] = {"interval_start": 0.25, "interval_step": 0.25, "interval_max": 0.75}


class ReconnectingConsumer(Consumer):
    _failover_timer: Any = None

    def ensure_connected(self, conn: Connection) -> Connection:
        """Celery's own backoff grows from 2 s to 30 s, and no setting changes it."""
        return conn.ensure_connection(callback=maybe_shutdown, **BACKOFF)

    def register_with_event_loop(self, hub: Any) -> None:
        """Reconnects when the master changes, because a frozen one would block the worker for ever."""
        super().register_with_event_loop(hub)
        discovery = _discovery(self.app.conf.roundhouse_broker_url)
        first = discovery.wait_for_slot_map()

        def check() -> None:
            if isinstance(slot_map := discovery.slot_map(), SlotMap) and slot_map != first:
                raise exceptions.ConnectionError("The broker has a new master.")

        if self._failover_timer:
            self._failover_timer.cancel()
        self._failover_timer = hub.call_repeatedly(REFRESH_SECONDS, check)


@cache
def _discovery(url: str) -> MasterDiscovery:
    return MasterDiscovery(RedisAddress.parse(url))


class _ReleasingQoS(redis.QoS):
    def ack(self, delivery_tag: str) -> None:
        """If Redis is down, Kombu's `ack` keeps the task's slot, and the worker never takes another task."""
        try:
            super().ack(delivery_tag)
        finally:
            virtual.QoS.ack(self, delivery_tag)


redis.Channel.QoS = _ReleasingQoS
