"""Health and readiness checks, and the uptime record that stops game clocks during an outage."""

import asyncio
import socket
import time
from collections.abc import Awaitable, Collection, Mapping
from contextlib import suppress

from roundhouse_eventstore.keys import BOTS
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_eventstore.uptime import (
    HEARTBEAT_INTERVAL_SECONDS,
    MAX_HEARTBEAT_GAP,
    record_heartbeat,
    services_of,
)
from roundhouse_kernel.errors import Unavailable
from roundhouse_kernel.titles import registry
from roundhouse_runtime.heartbeat import HEARTBEAT_TTL_MS, heartbeat_key
from roundhouse_runtime.rpc import Channels
from roundhouse_runtime.tasks import stop
from roundhouse_runtime.telemetry import probes

LOBBY = "lobby"
WORKERS = ("routing", "bots")
PROBE_SECONDS = 1.5


class HealthChecker:
    def __init__(self, store: EventStore, channels: Channels, services: Collection[str]) -> None:
        self._store = store
        self._channels = channels
        self._services = sorted(services)
        # Only an outage that keeps players from moving stops their clocks.
        for_moves = {LOBBY}.union(*map(services_of, registry()))
        self._timed = [*sorted(for_moves.intersection(services)), BOTS]
        self._all_recorded_at = 0.0

    async def require_storage(self) -> None:
        """Raises Unavailable if this gateway is draining or cannot reach Redis."""
        await _require({"gateway": _is_not_draining(), "redis": self._redis_answers()})

    async def require_every_part(self) -> None:
        await _require(
            {"gateway": _is_not_draining(), "redis": self._redis_answers()}
            | {service: self._channels.is_serving(service) for service in self._services}
            | {worker: self._store.worker_is_alive(worker) for worker in WORKERS}
        )
        # After a successful check, clocks must run at once and not wait for the next uptime record.
        if (now := time.time()) - self._all_recorded_at > MAX_HEARTBEAT_GAP:
            with suppress(TimeoutError):
                await asyncio.wait_for(
                    self._record(dict.fromkeys(self._timed, now)), HEARTBEAT_INTERVAL_SECONDS
                )

    async def record_uptime(self) -> None:
        """Records which parts are serving, until cancelled. A slow part does not delay the others."""
        seen = dict.fromkeys(self._timed, 0.0)
        probing: dict[str, asyncio.Task[None]] = {}

        async def probe(part: str) -> None:
            with suppress(TimeoutError, Unavailable):
                seen[part] = max(seen[part], await asyncio.wait_for(self._last_served(part), PROBE_SECONDS))

        try:
            while True:
                next_round = time.monotonic() + HEARTBEAT_INTERVAL_SECONDS
                for part in seen:
                    if part not in probing or probing[part].done():
                        probing[part] = asyncio.create_task(probe(part))
                await asyncio.wait(probing.values(), timeout=HEARTBEAT_INTERVAL_SECONDS / 2)
                await self._record(seen.copy())
                await asyncio.sleep(next_round - time.monotonic())
        finally:
            await stop(*probing.values())

    async def _record(self, seen: Mapping[str, float]) -> None:
        if seen.get(LOBBY) and _takes_connections():
            with suppress(Unavailable):
                await record_heartbeat(
                    self._store, seen[LOBBY], {part: seen[part] for part in seen.keys() - {LOBBY}}
                )
                self._all_recorded_at = min(seen.values())

    async def _last_served(self, part: str) -> float:
        """When the part last served, or 0 if it is down."""
        if part != BOTS:
            return time.time() if await self._channels.is_serving(part) else 0.0
        with translate_redis_errors():
            ttl_ms: int = await self._store.redis.pttl(heartbeat_key(self._store.keys.prefix, part))
        return time.time() - (HEARTBEAT_TTL_MS - ttl_ms) / 1000 if ttl_ms > 0 else 0.0

    async def _redis_answers(self) -> bool:
        await self._store.ping()
        return True


def _takes_connections() -> bool:
    """False while this gateway starts or drains, and when it has no file descriptor left for a caller."""
    try:
        socket.socket().close()
    except OSError:
        return False
    return probes.ready.is_set() and not probes.draining.is_set()


async def _is_not_draining() -> bool:
    return not probes.draining.is_set()


async def _require(checks: Mapping[str, Awaitable[bool]]) -> None:
    results = await asyncio.gather(*map(_passes, checks.values()))
    if down := [part for part, serves in zip(checks, results, strict=True) if not serves]:
        raise Unavailable("not_ready", "Not serving: {parts}.", parts=", ".join(down))


async def _passes(probe: Awaitable[bool]) -> bool:
    try:
        return await asyncio.wait_for(probe, PROBE_SECONDS)
    except (TimeoutError, Unavailable):
        return False
