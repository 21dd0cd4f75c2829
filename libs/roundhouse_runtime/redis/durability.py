"""What a write must wait for on each master, by the settings and by what the master reports."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from redis import exceptions
from redis.asyncio import Redis

from roundhouse_runtime.redis.address import SINGLE, Node
from roundhouse_runtime.redis.client import Client
from roundhouse_runtime.redis.masters import Key

FRESH_SECONDS = 0.5
"""How long a master's report is used."""
REPLICA_FRESH_SECONDS = 10.0
REPLICA_TIMEOUT = 0.3
DEPARTED_MS = 20_000
"""How long writes still wait for a replica that has left a single Redis, as it may have been promoted."""

# Gives the most replicas reported lately. A full Redis lets a script go on if it starts by deleting.
_RECENT_REPLICAS = """
local now, before = tonumber(ARGV[1]), tonumber(redis.call('GET', KEYS[1]) or 0)
if now > 0 and now >= before then
  redis.call('DEL', KEYS[1])
  redis.call('SET', KEYS[1], now, 'PX', ARGV[2])
end
return math.max(now, before)
"""


class Quorum(NamedTuple):
    """Who must have a write before it is acknowledged."""

    replicas: int = 0
    replicas_on_disk: int = 0
    master_on_disk: bool = False
    """False too where the master syncs before every answer, which leaves nothing to wait for."""


class Durability:
    """With `replicas` None, writes wait for those that the master reports. With `sync`, for disks too."""

    def __init__(self, redis: Client, replicas: int | None, sync: bool, recent_key: str) -> None:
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
        master, asked = await self._redis.master_of(key), time.monotonic()
        # A caller that queued behind a survey which timed out must not wait as long again.
        try:
            async with asyncio.timeout(self._redis.timeout), self._locks.setdefault(master, asyncio.Lock()):
                if master not in self._quorums or self._quorums[master][0] < asked - FRESH_SECONDS:
                    quorum = await self._survey(master)
                    self._quorums[master] = time.monotonic(), quorum
        except TimeoutError:
            raise exceptions.TimeoutError("No reply from Redis in time.") from None
        return self._quorums[master][1]

    async def _survey(self, master: Redis) -> Quorum:
        facts = await master.info("server", "persistence", "replication")
        online = online_replicas(facts)
        replicas = await self._default(len(online)) if self._replicas is None else self._replicas
        if not (self._sync and has_waitaof(facts)):
            return Quorum(replicas)
        diskless = sum(await asyncio.gather(*map(self._is_diskless, online))) if replicas else 0
        policy = await setting(master, "appendfsync")
        return Quorum(
            replicas,
            min(replicas, max(replicas, len(online)) - diskless),
            bool(facts["aof_enabled"]) and policy not in ("always", "no"),
        )

    async def _default(self, online: int) -> int:
        if self._redis.kind != SINGLE:
            # A master that has been replaced reports no replicas, and must get no write acknowledged.
            return max(online, 1)
        recent: int = await self._redis.eval(_RECENT_REPLICAS, 1, self._recent_key, online, DEPARTED_MS)
        return recent

    async def _is_diskless(self, node: Node) -> bool:
        """Whether WAITAOF would never count this replica. One that cannot be asked is presumed to sync."""
        asked, diskless = self._diskless.get(node, (-REPLICA_FRESH_SECONDS, False))
        if time.monotonic() - asked >= REPLICA_FRESH_SECONDS:
            with suppress(exceptions.RedisError, OSError):
                async with asyncio.timeout(REPLICA_TIMEOUT):
                    diskless = await _never_syncs(self._redis.at(node))
            self._diskless[node] = time.monotonic(), diskless
        return diskless


def online_replicas(facts: Mapping[str, Any]) -> list[Node]:
    """`facts` are a master's answer to INFO."""
    listed = (facts.get(f"slave{number}", {}) for number in range(facts.get("connected_slaves", 0)))
    return [Node(str(each["ip"]), int(each["port"])) for each in listed if each.get("state") == "online"]


def has_waitaof(facts: Mapping[str, Any]) -> bool:
    return tuple(map(int, str(facts["redis_version"]).split(".")[:2])) >= (7, 2)


async def setting(node: Redis, name: str) -> str | None:
    """None where CONFIG is withheld, as on many hosted services."""
    with suppress(exceptions.ResponseError):
        value: str | None = (await node.config_get(name)).get(name)
        return value
    return None


async def _never_syncs(replica: Redis) -> bool:
    if (appendonly := await setting(replica, "appendonly")) is not None:
        return appendonly == "no" or await setting(replica, "appendfsync") == "no"
    # INFO also reports the file as off while a replica loads a full copy.
    facts = await replica.info("persistence", "replication")
    return not facts["aof_enabled"] and not facts["loading"] and facts.get("master_link_status") == "up"
