"""Works out what a write must wait for on each master, from the settings and the master's INFO."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from redis import exceptions
from redis.asyncio import Redis

from roundhouse_runtime.redis.address import SINGLE, Node
from roundhouse_runtime.redis.client import RedisClient
from roundhouse_runtime.redis.masters import Key

FRESH_SECONDS = 0.5
"""How long a master's INFO is cached."""
REPLICA_FRESH_SECONDS = 10.0
REPLICA_TIMEOUT = 0.3
DEPARTED_REPLICA_MS = 20_000
"""How long writes still wait for a replica that has left a single Redis, as it may have been promoted."""

# Returns the highest replica count seen lately. The DEL lets the script run when Redis is out of memory.
_RECENT_REPLICAS = """
local now, before = tonumber(ARGV[1]), tonumber(redis.call('GET', KEYS[1]) or 0)
if now > 0 and now >= before then
  redis.call('DEL', KEYS[1])
  redis.call('SET', KEYS[1], now, 'PX', ARGV[2])
end
return math.max(now, before)
"""


class Quorum(NamedTuple):
    """The copies that must have a write before it is acknowledged."""

    replicas: int = 0
    replicas_on_disk: int = 0
    master_on_disk: bool = False
    """Also False if the master syncs before every reply, which leaves nothing to wait for."""


class Durability:
    """If `replicas` is None, writes wait for all that could be promoted. With `sync`, also for disks."""

    def __init__(self, redis: RedisClient, replicas: int | None, sync: bool, recent_key: str) -> None:
        self._redis = redis
        self._replicas = replicas
        self._sync = sync
        self._recent_key = recent_key
        self._quorums: dict[Redis, tuple[float, Quorum]] = {}
        self._locks: dict[Redis, asyncio.Lock] = {}
        self._diskless: dict[Node, tuple[float, bool]] = {}

    async def quorum(self, key: Key) -> Quorum:
        if self._replicas is not None and not self._sync:
            return Quorum(self._replicas)
        master, asked_at = await self._redis.master_of(key), time.monotonic()
        # The timeout includes the wait for the lock, so that queued callers do not each wait in turn.
        try:
            async with asyncio.timeout(self._redis.timeout), self._locks.setdefault(master, asyncio.Lock()):
                if master not in self._quorums or self._quorums[master][0] < asked_at - FRESH_SECONDS:
                    quorum = await self._inspect(master, key)
                    self._quorums[master] = time.monotonic(), quorum
        except TimeoutError:
            raise exceptions.TimeoutError("No reply from Redis in time.") from None
        return self._quorums[master][1]

    async def _inspect(self, master: Redis, key: Key) -> Quorum:
        info = await master.info("server", "persistence", "replication")
        online = online_replicas(info)
        replicas = self._replicas
        if replicas is None:
            replicas = await self._default_replicas(len(online), key)
        if not (self._sync and has_waitaof(info)):
            return Quorum(replicas)
        diskless = sum(await asyncio.gather(*map(self._is_diskless, online))) if replicas else 0
        policy = await config_get(master, "appendfsync")
        return Quorum(
            replicas,
            min(replicas, max(replicas, len(online)) - diskless),
            bool(info["aof_enabled"]) and policy not in ("always", "no"),
        )

    async def _default_replicas(self, online: int, key: Key) -> int:
        if self._redis.kind != SINGLE:
            # A promoted replica leaves its master before the others do, so the master's own count is too low
            # just when it is being replaced. One that has been replaced reports no replicas at all.
            return max(online, await self._redis.promotable_replicas(key), 1)
        recent: int = await self._redis.eval(
            _RECENT_REPLICAS, 1, self._recent_key, online, DEPARTED_REPLICA_MS
        )
        return recent

    async def _is_diskless(self, node: Node) -> bool:
        """Whether WAITAOF would never count this replica. An unreachable one is assumed to sync."""
        asked_at, diskless = self._diskless.get(node, (-REPLICA_FRESH_SECONDS, False))
        if time.monotonic() - asked_at >= REPLICA_FRESH_SECONDS:
            with suppress(exceptions.RedisError, OSError):
                async with asyncio.timeout(REPLICA_TIMEOUT):
                    diskless = await _never_syncs(self._redis.client_for(node))
            self._diskless[node] = time.monotonic(), diskless
        return diskless


def online_replicas(info: Mapping[str, Any]) -> list[Node]:
    listed = (info.get(f"slave{number}", {}) for number in range(info.get("connected_slaves", 0)))
    return [Node(str(each["ip"]), int(each["port"])) for each in listed if each.get("state") == "online"]


def has_waitaof(info: Mapping[str, Any]) -> bool:
    return tuple(map(int, str(info["redis_version"]).split(".")[:2])) >= (7, 2)


async def config_get(node: Redis, name: str) -> str | None:
    """None if CONFIG is disabled, as on many hosted services."""
    with suppress(exceptions.ResponseError):
        value: str | None = (await node.config_get(name)).get(name)
        return value
    return None


async def _never_syncs(replica: Redis) -> bool:
    if (appendonly := await config_get(replica, "appendonly")) is not None:
        return appendonly == "no" or await config_get(replica, "appendfsync") == "no"
    # INFO also reports the file as off while a replica loads a full copy.
    info = await replica.info("persistence", "replication")
    return not info["aof_enabled"] and not info["loading"] and info.get("master_link_status") == "up"
