"""Records when the platform or one of its services was down, as gaps in the gateways' heartbeats."""

import asyncio
from collections.abc import Collection, Mapping
from typing import NamedTuple

from roundhouse_eventstore.keys import PARTITIONS, Keys
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_kernel.time_spans import Span, cut_to, merged
from roundhouse_kernel.titles import registry

HEARTBEAT_INTERVAL_SECONDS = 0.5
MAX_HEARTBEAT_GAP = 2.0
"""The longest time between heartbeats that is not an outage."""
RESTORED = "restored"
"""The due set of the games whose players have yet to be notified of a restore."""

# ARGV: the time, the longest gap, then each service's name and when it was last up (0 if never).
_HEARTBEAT = """
local last, gap = redis.call('GET', KEYS[1]), tonumber(ARGV[2])
for i = 3, #ARGV, 2 do
  local part, seen = ARGV[i], ARGV[i + 1]
  local before = redis.call('HGET', KEYS[3], part)
  if not before then
    before = last or ARGV[1]
    redis.call('HSET', KEYS[3], part, before)
  end
  if seen - before > gap then redis.call('ZADD', KEYS[4], seen, part .. ' ' .. before) end
  if seen - before > 0 then redis.call('HSET', KEYS[3], part, seen) end
end
if last and ARGV[1] - last <= 0 then return end
if last and ARGV[1] - last > gap then redis.call('ZADD', KEYS[2], ARGV[1], last) end
redis.call('SET', KEYS[1], ARGV[1])
"""
_READ = """
return {
  redis.call('GET', KEYS[1]),
  redis.call('ZRANGEBYSCORE', KEYS[2], ARGV[1], '+inf', 'WITHSCORES'),
  #ARGV > 1 and redis.call('HMGET', KEYS[3], unpack(ARGV, 2)) or {},
  #ARGV > 1 and redis.call('ZRANGEBYSCORE', KEYS[4], ARGV[1], '+inf', 'WITHSCORES') or {},
  redis.call('GET', KEYS[5]),
}
"""
_LAST_ENDS = """
local function last_end(key) return redis.call('ZRANGE', key, -1, -1, 'WITHSCORES')[2] or 0 end
return {last_end(KEYS[1]), last_end(KEYS[2])}
"""
# Redis refuses a script with a shebang whenever it would refuse a write, as when it is full.
_WOULD_WRITE = "#!lua\nreturn 1"


class Uptime(NamedTuple):
    last_heartbeat: float
    """The last time at which all of the services asked about were up, or 0 if there was no heartbeat."""
    outages: list[Span]
    """Sorted and disjoint, including any outage that has not ended."""


def services_of(title: str) -> tuple[str, ...]:
    """The services that a move needs. Routing is not one, as operations can find a run without it."""
    listing = registry().get(title)
    return (listing.service, *listing.partners) if listing else ()


def uptime_keys(keys: Keys) -> tuple[str, str, str, str]:
    """The keys of the platform's last heartbeat and outages, then of the same for each service."""
    last, outages = keys.uptime
    return last, outages, f"{last}:parts", f"{outages}:parts"


async def record_heartbeat(store: EventStore, now: float, parts: Mapping[str, float] | None = None) -> None:
    """`parts` says when each service was last up. Raises Unavailable instead if Redis would refuse a move."""
    with translate_redis_errors():
        await _require_writable(store)
        if await store.redis.exists(store.keys.restoring):
            return
        seen = (value for part, moment in (parts or {}).items() for value in (part, repr(moment)))
        await store.redis.eval(_HEARTBEAT, 4, *uptime_keys(store.keys), repr(now), MAX_HEARTBEAT_GAP, *seen)


async def uptime(store: EventStore, since: float, now: float, parts: Collection[str] = ()) -> Uptime:
    """The joint uptime of Redis, the gateway, the lobby and `parts`, between `since` and `now`."""
    return (await read_uptime(store, since, now, parts))[0]


async def read_uptime(
    store: EventStore, since: float, now: float, parts: Collection[str]
) -> tuple[Uptime, float]:
    """`uptime` and `last_restore` in one round trip."""
    with translate_redis_errors():
        last, ended, parts_last, parts_ended, restored_at = await store.redis.eval(
            _READ, 5, *uptime_keys(store.keys), _restore_key(store.keys), f"({since!r}", *parts
        )
    gaps = [Span(float(start), float(end)) for start, end in zip(ended[::2], ended[1::2], strict=True)]
    for member, end in zip(parts_ended[::2], parts_ended[1::2], strict=True):
        part, start = member.decode().split()
        if part in parts:
            gaps.append(Span(float(start), float(end)))
    last_heartbeat = min(float(moment) for moment in (last, *parts_last) if moment) if last else 0.0
    if last_heartbeat and now - last_heartbeat > MAX_HEARTBEAT_GAP:
        gaps.append(Span(last_heartbeat, now))
    return Uptime(last_heartbeat, cut_to(merged(gaps), since, now)), float(restored_at or 0)


async def record_restore(store: EventStore, now: float) -> None:
    """Records a restore. The outage around it gets a grace period, however short that outage was."""
    with translate_redis_errors():
        await store.redis.set(_restore_key(store.keys), repr(now))


async def last_restore(store: EventStore) -> float:
    """The time of the last restore, or 0."""
    with translate_redis_errors():
        return float(await store.redis.get(_restore_key(store.keys)) or 0)


async def last_recovery(store: EventStore) -> float:
    """When the latest outage of the platform or of any service ended, or 0."""
    with translate_redis_errors():
        ends = await store.redis.eval(_LAST_ENDS, 2, *uptime_keys(store.keys)[1::2])
    return max(map(float, ends))


def _restore_key(keys: Keys) -> str:
    return f"{keys.uptime[0]}:restore"


async def _require_writable(store: EventStore) -> None:
    """A master may answer and yet refuse moves, because it is full or its replicas do not confirm."""
    keys = map(store.keys.tombstones, range(PARTITIONS))
    by_master = {id(await store.redis.master_of(key)): key for key in keys}
    script = store.redis.register_script(_WOULD_WRITE)
    await asyncio.gather(*(store.durably(script, [key], []) for key in by_master.values()))
