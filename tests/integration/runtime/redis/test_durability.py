"""What a write waits for on default settings, and which Redis is refused."""

import asyncio

import pytest

from roundhouse.local.ports import HOST
from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.redis import durability, replicas
from roundhouse_runtime.redis_checks import require_suitable_redis
from roundhouse_runtime.settings import SettingsError
from tests.support.redis_topologies import running_sentinel, running_single
from tests.support.runtime.stores import insisting, opened, say, settings
from tests.support.waiting import eventually, until

pytestmark = pytest.mark.anyio


async def unconfirmed(store, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Unavailable) as refusal:
        patch.setattr(replicas, "WAIT_MS", 100)
        await say(store)
    return refusal.value.code == "storage_unconfirmed"


@pytest.fixture
def pair(tmp_path):
    """A master behind a plain URL, and its replica."""
    with running_single(tmp_path / "master") as first, running_single(tmp_path / "replica") as second:
        (master,), (replica,) = first.nodes, second.nodes
        master.client.config_set("requirepass", second.password)
        master.client.connection_pool.connection_kwargs["password"] = second.password
        replica.client.replicaof(HOST, master.port)
        eventually(lambda: master.info().get("slave0", {}).get("state") == "online")
        yield first.url.replace(first.password, second.password), second, replica


async def test_writes_wait_for_the_replica_of_a_plain_url_unless_told_otherwise(pair, monkeypatch):
    url, redis, replica = pair
    async with opened(url) as store, opened(url, REDIS_REPLICAS="0") as unreplicated:
        await insisting(lambda: say(store))
        redis.freeze(replica)
        assert await unconfirmed(store, monkeypatch)
        await say(unreplicated)

        # It may have left because it was promoted.
        redis.kill(replica)
        await asyncio.sleep(durability.FRESH_SECONDS)
        assert await unconfirmed(store, monkeypatch)
        await store.redis.pexpire(store.keys.replicas, 1)
        await insisting(lambda: say(store))


async def test_a_replica_counts_only_once_the_write_is_on_its_disk(pair, monkeypatch):
    url, _, replica = pair
    # As after a full sync, its file is of no use until a rewrite has ended.
    replica.client.config_set("appendonly", "no")
    async with opened(url, REDIS_REPLICAS="0") as unreplicated:
        await say(unreplicated)
    await until(lambda: replica.client.dbsize())
    replica.client.config_set("rdb-key-save-delay", 60_000_000)
    replica.client.config_set("aof-use-rdb-preamble", "yes")
    replica.client.config_set("appendonly", "yes")
    async with opened(url) as store, opened(url, REDIS_SYNC="off") as in_memory:
        assert await unconfirmed(store, monkeypatch)
        await say(in_memory)
        replica.client.config_set("appendonly", "no")
        replica.client.config_set("rdb-key-save-delay", 0)
        replica.client.config_set("appendonly", "yes")
        await insisting(lambda: say(store))


async def test_a_replica_with_no_file_need_only_have_received_the_write(pair, monkeypatch):
    url, redis, replica = pair
    replica.client.config_set("appendonly", "no")
    async with opened(url) as store:
        await insisting(lambda: say(store))
        redis.freeze(replica)
        assert await unconfirmed(store, monkeypatch)


async def test_under_sentinel_a_master_without_replicas_acknowledges_nothing(tmp_path, monkeypatch):
    with running_sentinel(tmp_path, down_after_ms=60_000) as redis:
        redis.kill(redis.replicas()[0])
        async with opened(redis.url) as store:
            assert await unconfirmed(store, monkeypatch)


async def test_a_master_acknowledges_nothing_once_one_of_its_replicas_is_promoted(tmp_path, monkeypatch):
    with running_sentinel(tmp_path, replicas=2, down_after_ms=60_000) as redis:
        (master,) = redis.masters()
        # This is the first step of a failover. The other replica still confirms the old master's writes.
        redis.replicas()[0].client.replicaof("NO", "ONE")
        await until(lambda: master.info()["connected_slaves"] == 1)
        async with opened(redis.url) as store:
            assert await unconfirmed(store, monkeypatch)


async def test_writes_go_on_without_a_replica_only_if_most_sentinels_say_it_is_down(tmp_path, monkeypatch):
    with running_sentinel(tmp_path, replicas=2) as redis:
        redis.kill(redis.replicas()[0])
        async with opened(redis.url) as store:
            await insisting(lambda: say(store))
        for sentinel in redis.sentinels[1:]:
            redis.kill(sentinel)
        async with opened(redis.url) as store:
            assert await unconfirmed(store, monkeypatch)


async def test_writes_wait_for_a_master_that_syncs_once_a_second(tmp_path):
    with running_single(tmp_path) as redis:
        redis.nodes[0].client.config_set("appendfsync", "everysec")
        await require_suitable_redis(settings(redis.url))
        async with opened(redis.url) as store:
            await insisting(lambda: say(store))
        assert redis.nodes[0].client.info("commandstats")["cmdstat_waitaof"]["calls"]


@pytest.mark.parametrize(("name", "cause"), [("appendonly", "appendonly off"), ("appendfsync", "fsync no")])
async def test_a_redis_that_keeps_nothing_on_disk_is_refused_unless_that_is_accepted(tmp_path, name, cause):
    with running_single(tmp_path) as redis:
        redis.nodes[0].client.config_set(name, "no")
        with pytest.raises(SettingsError, match=f"{cause}.*ROUNDHOUSE_REDIS_SYNC=off"):
            await require_suitable_redis(settings(redis.url))
        await require_suitable_redis(settings(redis.url, REDIS_SYNC="off"))
        async with opened(redis.url, REDIS_SYNC="off") as store:
            await say(store)
