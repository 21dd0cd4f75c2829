"""A store with one of everything, and a way to compare two."""

import time

from roundhouse.storage.key_scan import scan
from roundhouse_eventstore.keys import account_stream
from roundhouse_eventstore.uptime import record_heartbeat
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent
from tests.support.eventstore.helpers import add, batch, created

CLOCK = {"live": {"bank_seconds": 100}}


async def fill(site):
    store = site.store
    await site.archived("archived")
    await site.finish("finished")
    await site.start("timed", clock=CLOCK)
    await site.start("settling")
    await add(site.log, "settling", batch(service="map"))
    await site.start("parked")
    await site.happen("parked", game_parked={"service": "map"})
    await site.log.create("bots", created("anna", "bot:random"), [batch(1)] * 1200)
    for game in "timed", "settling", "parked", "bots":
        await site.catch_up(game)
    await store.append(account_stream("anna"), [AccountEvent()])
    await store.redis.set(store.keys.subscription("cleo"), b"\xff\x00 a webhook")
    await store.redis.set(store.keys.subscription("erased"), b"", ex=3600)
    await store.redis.zadd(store.keys.partitioned(3, "errands:due"), {"mail:cleo:": 1234.5})
    await site.feeds.erase("erased")
    await record_heartbeat(store, time.time() - 10)
    await record_heartbeat(store, time.time())


async def contents(store, pattern="*"):
    """All but the inboxes and the traces of a restore.

    Of the due sets, only the clocks' and the parked games' have times that last.
    """
    redis, found = store.redis, {}
    async for name in scan(store, pattern):
        if name.endswith((":due:restored", ":last:restore")):
            continue
        key = f"{store.keys.prefix}:{name}"
        match await redis.type(key):
            case b"stream" if ":inbox:" not in name:
                found[name] = await redis.xrange(key)
            case b"zset":
                timeless = ":due:" in name and not name.endswith(("clocks", "parked"))
                members = await redis.zrange(key, 0, -1, withscores=not timeless)
                found[name] = set(members)
            case b"hash":
                found[name] = await redis.hgetall(key)
            case b"set":
                found[name] = await redis.smembers(key)
            case b"string" if not name.endswith(":appends"):
                found[name] = await redis.get(key), await redis.ttl(key) > 0
    return found


def command_settings(store, redis_url):
    return {"ROUNDHOUSE_REDIS_URL": redis_url, "ROUNDHOUSE_PREFIX": store.keys.prefix}


def said(result):
    assert result.returncode == 0, result.stderr
    return result.stdout
