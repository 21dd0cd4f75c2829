"""Uptime by part, in a real Redis with given heartbeats."""

import pytest

from roundhouse_eventstore.streams.store import EventStore
from roundhouse_eventstore.uptime import record_heartbeat, services_of, uptime
from roundhouse_kernel.errors import Unavailable

pytestmark = pytest.mark.anyio

PARTS = ("market", "map", "operations", "civilization", "bots")


async def heartbeats(store, moments, **silent_since):
    for now in moments:
        await record_heartbeat(store, now, dict.fromkeys(PARTS, now) | silent_since)


async def test_an_outage_counts_only_for_those_who_need_the_part(store):
    await heartbeats(store, [100])
    await heartbeats(store, range(101, 110), civilization=100)
    assert await uptime(store, 0, 109, services_of("1882")) == (109, [])
    assert await uptime(store, 0, 109, services_of("civilization")) == (100, [(100, 109)])

    await heartbeats(store, range(110, 115))
    assert await uptime(store, 0, 114) == (114, [])
    assert await uptime(store, 105, 114, services_of("civilization")) == (114, [(105, 110)])


async def test_outages_that_overlap_count_once(store):
    await heartbeats(store, [100])
    await heartbeats(store, range(101, 105), map=100)
    await heartbeats(store, range(110, 113), bots=104)
    await heartbeats(store, [113])
    assert await uptime(store, 0, 113, [*services_of("1882"), "bots"]) == (113, [(100, 113)])


async def test_a_part_that_has_never_served_is_down(store):
    await heartbeats(store, range(100, 105), bots=0)
    assert await uptime(store, 0, 104, ["bots"]) == (100, [(100, 104)])


async def test_a_part_is_up_while_any_gateway_reaches_it(store):
    for now in range(100, 110):
        await heartbeats(store, [now])
        await heartbeats(store, [now + 0.5], market=100)
    assert (await uptime(store, 0, 110, ["market"])).outages == []


async def test_an_outage_recorded_without_parts_counts_for_every_part(store):
    await record_heartbeat(store, 100)
    await record_heartbeat(store, 200)
    await heartbeats(store, [201])
    assert await uptime(store, 0, 201, ["bots"]) == (201, [(100, 200)])


async def test_there_is_no_heartbeat_while_moves_would_go_unconfirmed(store, redis_url):
    await heartbeats(store, [100])
    wanting = EventStore(redis_url, store.keys.prefix, replicas=1)
    with pytest.raises(Unavailable):
        await heartbeats(wanting, [101])
    await wanting.close()
    assert (await uptime(store, 0, 101)).last_heartbeat == 100


async def test_there_is_no_heartbeat_until_a_restore_has_ended(store):
    await heartbeats(store, [100])
    await store.redis.set(store.keys.restoring, "backup")
    await heartbeats(store, [101])
    assert (await uptime(store, 0, 101)).last_heartbeat == 100
