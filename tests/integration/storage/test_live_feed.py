import asyncio
from types import SimpleNamespace

import pytest

from roundhouse_eventstore.feeds import Feeds
from roundhouse_eventstore.reader import GameReader
from roundhouse_gateway.api.feed import watch_notices
from roundhouse_kernel.errors import Unavailable
from roundhouse_proto.api.v1.feed_pb2 import Notice, WatchNoticesRequest
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_runtime.redis import replicas
from tests.support.runtime.stores import replicated


@pytest.mark.anyio
async def test_a_listener_gets_a_notice_only_once_the_replica_has_it(tmp_path, monkeypatch):
    monkeypatch.setattr(replicas, "WAIT_MS", 100)
    async with replicated("sentinel", tmp_path, down_after_ms=60_000) as (redis, store):
        (replica,) = redis.followers(master := redis.masters()[0])
        feeds = Feeds(store)
        redis.freeze(replica)
        with pytest.raises(Unavailable):
            await feeds.append("anna", [Notice(game="g", game_version=1)])
        master.client.config_resetstat()
        async with GameReader(store) as games, asyncio.timeout(60):
            backend = SimpleNamespace(store=store, feeds=feeds, games=games)
            first = asyncio.ensure_future(
                anext(await watch_notices(backend, WatchNoticesRequest(), Player(id="anna")))
            )

            def waits():
                return master.client.info("commandstats").get("cmdstat_wait", {}).get("calls", 0)

            while not first.done() and waits() < 2:
                await asyncio.wait([first], timeout=0.05)
            assert not first.done()
            redis.thaw(replica)
            assert (await first).notice.version == 1
