"""Which parts of the platform serve."""

import asyncio
import time
from collections.abc import Awaitable, Collection, Mapping
from contextlib import suppress

from roundhouse_events.errors import Unavailable
from roundhouse_events.log.pulse import BEAT_SECONDS, beat
from roundhouse_events.log.record import TOURNAMENTS
from roundhouse_events.log.store import Store
from roundhouse_events.log.tidings import NOTICES
from roundhouse_events.monitoring import probes
from roundhouse_events.rpc import Channels

WORKERS = ("routing", "bots")
PROBE_SECONDS = 1.5


class Health:
    def __init__(self, store: Store, channels: Channels, services: Collection[str]) -> None:
        self._store = store
        self._channels = channels
        self._services = sorted(services)

    async def require_storage(self) -> None:
        """All that a gateway needs in order to be of some use."""
        await _require({"gateway": _staying(), "redis": self._redis_answers()})

    async def require_every_part(self) -> None:
        await _require(
            {"gateway": _staying(), "redis": self._redis_answers()}
            | {service: self._channels.is_serving(service) for service in self._services}
            | {worker: self._store.worker_is_alive(worker) for worker in WORKERS}
        )

    async def keep_pulse(self) -> None:
        """Until cancelled, beat whenever every part that a move may need is serving."""
        needed = [service for service in self._services if service not in (TOURNAMENTS, NOTICES)]
        while True:
            with suppress(Unavailable):
                await _require({service: self._channels.is_serving(service) for service in needed})
                await beat(self._store, time.time())
            await asyncio.sleep(BEAT_SECONDS)

    async def _redis_answers(self) -> bool:
        await self._store.ping()
        return True


async def _staying() -> bool:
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
