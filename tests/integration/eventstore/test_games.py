import asyncio

import pytest

from roundhouse_eventstore.games.watcher import Watcher
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_eventstore.streams.store import VersionConflict
from roundhouse_kernel.errors import Conflict, NotFound
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import Batch, Entry, PlatformEvent
from tests.support.eventstore.helpers import PATIENCE, add, batch, created
from tests.support.waiting import until

pytestmark = pytest.mark.anyio


async def test_an_unknown_game_is_not_found(log):
    with pytest.raises(NotFound):
        await log.record("nothing")


async def test_a_game_waits_for_the_humans_other_than_its_creator(log):
    _, record = await log.create("g", created("anna", "ben", "bot:random", "ben"))
    assert (record.status, record.unaccepted, record.waits_for) == (log_pb2.STATUS_WAITING, {1, 3}, set())
    events = [PlatformEvent(seats_accepted={"seats": [1, 3]}), PlatformEvent(game_started={})]
    _, record = await log.append(record, [Entry(platform_events=events, batch=batch(seat=1))])
    assert (record.status, record.unaccepted, record.to_act) == (log_pb2.STATUS_ACTIVE, set(), (1,))
    assert record == await log.record("g")


async def test_a_game_is_created_once(log):
    receipt = Receipt.of("anna", "key", created("anna"))
    await log.create("g", created("anna"), [batch(), batch(seat=0)], receipt)
    assert await log.create("g", created("anna"), [batch(), batch(seat=0)], receipt) == (2, None)
    with pytest.raises(VersionConflict):
        await log.create("g", created("ben"))
    assert len(await log.entries("g")) == 2


@pytest.mark.parametrize(
    ("last", "status", "waits_for"),
    [
        (batch(seat=0), log_pb2.STATUS_ACTIVE, set()),
        (batch(seat=1), log_pb2.STATUS_ACTIVE, {"bots"}),
        (batch(seat=0, aside=True), log_pb2.STATUS_ACTIVE, {"bots"}),
        (batch(service="map"), log_pb2.STATUS_SETTLING, {"map"}),
        (Batch(turn={"step": "over"}), log_pb2.STATUS_FINISHED, set()),
    ],
)
async def test_the_last_batch_says_who_is_next(log, last, status, waits_for):
    _, record = await log.create("g", created("anna", "bot:random"), [batch(), last])
    assert (record.status, record.waits_for) == (status, waits_for)


async def test_only_a_change_of_play_makes_a_version_stale(log):
    await log.create("g", created("anna"), [batch(seat=0), batch(seat=0), batch(seat=0, aside=True)])
    record = await log.record("g")
    record.require_current(2)
    record.require_current(3)
    for version in 1, 4:
        with pytest.raises(Conflict, match="at version 3"):
            record.require_current(version)


async def test_a_game_is_settled_only_once_no_service_is_next(log):
    await log.create("g", created("anna"), [batch()])
    async with Watcher(log) as watcher, asyncio.timeout(PATIENCE):
        settled = asyncio.create_task(watcher.settled("g", 1))
        await add(log, "g", batch(service="map"))
        await watcher.beyond("g", 1)
        await add(log, "g", batch(seat=0))
        assert (await settled).version == 3


async def test_listeners_share_one_reader_and_one_read(mortal_log):
    log, redis = mortal_log, mortal_log.store.redis
    _, record = await log.create("g", created("anna"), [batch(seat=0)])
    async with Watcher(log) as watcher, asyncio.timeout(PATIENCE):
        listeners = asyncio.gather(*(watcher.beyond("g", 1) for _ in range(500)))
        await until(lambda: redis.client_list(_type="pubsub"))
        await log.append(record, [Entry(batch=batch(seat=0))])
        assert {record.version for record in await listeners} == {2}
        assert len(await redis.client_list(_type="pubsub")) == 1
        assert (await redis.info("commandstats"))["cmdstat_xrange"]["calls"] <= 3


async def test_a_listener_misses_nothing_across_a_restart_of_redis(mortal_redis, mortal_log):
    log = mortal_log
    await log.create("g", created("anna"), [batch(seat=0)])
    async with Watcher(log) as watcher, asyncio.timeout(PATIENCE):
        listener = asyncio.create_task(watcher.beyond("g", 1))
        await until(lambda: log.store.redis.client_list(_type="pubsub"))
        mortal_redis.kill()
        await asyncio.to_thread(mortal_redis.start)
        await add(log, "g", batch(seat=0))
        assert (await listener).version == 2
