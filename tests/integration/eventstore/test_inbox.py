import asyncio

import pytest

from roundhouse_eventstore.games.log import game_stream
from roundhouse_eventstore.games.parking import run_or_park
from roundhouse_eventstore.streams.inbox import CLAIM_AFTER_MS, Inbox
from roundhouse_kernel.errors import Unavailable
from roundhouse_proto.log.v1 import log_pb2
from tests.support.eventstore.helpers import GAME, Map, add, batch, created, hand_over, running
from tests.support.waiting import until

pytestmark = pytest.mark.anyio


async def is_empty(store, inbox):
    return not await store.redis.xlen(inbox) and not (await store.redis.xpending(inbox, "map"))["pending"]


async def test_a_hand_over_notifies_the_service_and_then_leaves_its_inbox(log, store):
    service = Map(store)
    await hand_over(log)
    await store.redis.delete(service.due)
    async with running(service.run()):
        await until(lambda: service.woken)
        await until(lambda: is_empty(store, service.inbox))
    assert service.woken == [GAME]


async def test_a_dead_consumers_work_is_claimed(log, store):
    service = Map(store)
    await hand_over(log)
    await store.redis.delete(service.due)
    await store.redis.xgroup_create(service.inbox, "map", id="0")
    ((_, ((position, _),)),) = await store.redis.xreadgroup("map", "dead", {service.inbox: ">"})
    await store.redis.xclaim(service.inbox, "map", "dead", 0, [position], idle=CLAIM_AFTER_MS)
    async with running(service.run()):
        await until(lambda: is_empty(store, service.inbox))
    assert service.woken == [GAME]


async def test_the_sweep_makes_up_for_a_lost_message(log, store):
    service = Map(store)
    await hand_over(log)
    await store.redis.delete(service.inbox)
    async with running(service.run()):
        assert await until(lambda: service.woken) == [GAME]


async def test_a_service_is_due_until_play_leaves_it(log, store):
    due = Map(store).due
    await hand_over(log)
    await store.dismiss(GAME, 0, "map")
    assert await store.redis.zcard(due) == 1
    await add(log, "g", batch(seat=0))
    assert await store.redis.zcard(due) == 0


async def test_an_inbox_outlives_a_restart_of_redis(mortal_redis, mortal_log):
    store = mortal_log.store
    service = Map(store)
    async with running(service.run()):
        await until(lambda: store.redis.keys(service.inbox))
        mortal_redis.kill()
        await asyncio.to_thread(mortal_redis.start)
        await hand_over(mortal_log)
        await until(lambda: is_empty(store, service.inbox))
    assert GAME in service.woken


async def statuses_after_attempts(log, error, attempts):
    async def work(game):
        raise error

    statuses = []
    for _ in range(attempts):
        await run_or_park(log, "map", "g", work)
        statuses.append((await log.record("g")).status)
    return statuses


async def test_the_fifth_failure_parks_a_game(log, store):
    await hand_over(log)
    statuses = await statuses_after_attempts(log, KeyError("a bug"), 6)
    assert statuses == [log_pb2.STATUS_SETTLING] * 4 + [log_pb2.STATUS_PARKED] * 2
    assert (await log.record("g")).version == 2
    assert await store.redis.zcard(Map(store).due) == 0


async def test_an_outage_parks_nothing(log):
    await hand_over(log)
    outage = Unavailable("down", "Down.")
    assert set(await statuses_after_attempts(log, outage, 10)) == {log_pb2.STATUS_SETTLING}


async def test_a_message_that_names_no_stream_is_dropped(log, store):
    service = Map(store)
    await store.redis.xadd(service.inbox, {"stream": "nonsense"})
    await store.redis.xadd(service.inbox, {"other": "field"})
    await hand_over(log)
    await store.redis.delete(service.due)
    async with running(service.run()):
        await until(lambda: is_empty(store, service.inbox))
    assert service.woken == [GAME]


async def test_a_slow_handler_holds_up_only_its_own_stream(log, store):
    neighbour = next(name for name in map(str, range(999)) if game_stream(name).partition == GAME.partition)
    woken, release = [], asyncio.Event()

    async def notify(stream):
        woken.append(stream.id)
        await store.redis.delete(Map(store).due)
        if stream == GAME:
            await release.wait()

    await hand_over(log)
    async with running(Inbox(store, "map", notify).run()):
        await until(lambda: woken)
        await add(log, "g", batch(service="map"))
        await log.create(neighbour, created("anna"), [batch(service="map")])
        assert await until(lambda: neighbour in woken and woken[:2]) == ["g", neighbour]
        release.set()
        await until(lambda: woken.count("g") >= 2)


async def test_a_full_redis_is_still_swept(mortal_log):
    service = Map(mortal_log.store)
    await hand_over(mortal_log)
    await mortal_log.store.redis.config_set("maxmemory", 1)
    async with running(service.run()):
        assert await until(lambda: service.woken) == [GAME]
