"""When the platform was down. Gateways beat while players can move, and a gap between beats is an outage."""

from typing import NamedTuple

from roundhouse_events.log.hours import Span, cut_to
from roundhouse_events.log.store import Store, reaching_redis

BEAT_SECONDS = 0.5
LONGEST_GAP = 2.0
"""Seconds between beats that are not yet an outage."""

_BEAT = """
local last, now = redis.call('GET', KEYS[1]), tonumber(ARGV[1])
if last and now <= tonumber(last) then return end
if last and now - last > tonumber(ARGV[2]) then redis.call('ZADD', KEYS[2], ARGV[1], last) end
redis.call('SET', KEYS[1], ARGV[1])
"""
_READ = """
return {redis.call('GET', KEYS[1]), redis.call('ZRANGEBYSCORE', KEYS[2], ARGV[1], '+inf', 'WITHSCORES')}
"""


class Uptime(NamedTuple):
    last_beat: float
    """0 if there was never one."""
    outages: list[Span]
    """With any that still lasts."""


async def beat(store: Store, now: float) -> None:
    # While one master of a Cluster is away, some players cannot move.
    await store.ping()
    with reaching_redis():
        await store.redis.eval(_BEAT, 2, *store.keys.pulse, repr(now), LONGEST_GAP)


async def uptime(store: Store, since: float, now: float) -> Uptime:
    """Outages are cut to the time between the two moments."""
    with reaching_redis():
        last, ended = await store.redis.eval(_READ, 2, *store.keys.pulse, f"({since!r}")
    gaps = [Span(float(start), float(end)) for start, end in zip(ended[::2], ended[1::2], strict=True)]
    if last and now - float(last) > LONGEST_GAP:
        gaps.append(Span(float(last), now))
    return Uptime(float(last or 0), cut_to(gaps, since, now))
