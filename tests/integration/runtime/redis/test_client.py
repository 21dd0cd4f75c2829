"""URLs, TLS, and commands that span masters."""

import asyncio
import traceback
from contextlib import closing

import pytest
import trustme

from roundhouse.local.errors import CannotRun
from roundhouse.local.folder import DataFolder
from roundhouse.local.redis_server import external_redis
from roundhouse_eventstore.keys import PARTITIONS
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.celery.workers import celery_app
from roundhouse_runtime.redis.address import RedisAddress
from roundhouse_runtime.redis.blocking import BlockingRedisClient
from roundhouse_runtime.settings import Settings, SettingsError
from tests.support.eventstore.helpers import CHAT, lines, texts
from tests.support.redis_server import running_redis
from tests.support.redis_topologies import TOPOLOGIES, running_cluster

pytestmark = pytest.mark.anyio

SECRET = "hunter2"


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("http://:{}@localhost", "starts"),
        ("redis://:{}@", "host or port"),
        ("redis://:{}@localhost:port", "host or port"),
        ("redis://:{}@localhost:99999", "host or port"),
        ("redis://:{}/x@localhost", "percent-encode"),
        ("redis://user:{}?x@localhost", "percent-encode"),
        ("redis://:{}@localhost:1,localhost:2", "several hosts"),
        ("redis://:{}@localhost/first", "database"),
        ("redis+cluster://:{}@localhost/1", "database"),
        ("redis+sentinel://:{}@localhost", "no master"),
        ("redis://localhost?password={}", "options can be"),
        ("redis://:{}@localhost?ssl_ca_certs=ca.pem", "rediss"),
        ("rediss://:{}@localhost?ssl_ca_certs=absent.pem", "no file"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, cause, tmp_path):
    url = url.format(SECRET)
    with pytest.raises(SettingsError, match=f"ROUNDHOUSE_REDIS_URL.*{cause}") as in_a_part:
        Settings.from_environment({"ROUNDHOUSE_REDIS_URL": url})
    with pytest.raises(CannotRun, match=f"ROUNDHOUSE_REDIS_URL.*{cause}") as in_up:
        external_redis(DataFolder(tmp_path), url)
    for refusal in in_a_part, in_up:
        assert SECRET not in "".join(traceback.format_exception(refusal.value))


def test_a_url_names_its_nodes_and_passwords():
    address = RedisAddress.parse("redis+sentinel://ann:a%2Fb@localhost,[::1]:7/games/2?sentinel_password=")
    assert (address.nodes, address.master, address.db) == ((("localhost", 26379), ("::1", 7)), "games", 2)
    assert (address.username, address.password, address.sentinel_password) == ("ann", "a/b", None)
    assert "a/b" not in repr(address)


async def test_pipelines_and_scans_reach_every_master(store):
    keys = [store.keys.due(number % PARTITIONS, str(number)) for number in range(200)]
    writing, reading = store.redis.pipeline(transaction=False), store.redis.pipeline(transaction=False)
    for key in keys:
        writing.set(key, key)
        reading.get(key)
    await writing.execute()
    assert await reading.execute() == [key.encode() for key in keys]
    assert {key.decode() async for key in store.redis.scan_iter(f"{store.keys.prefix}:*", 7)} == set(keys)


async def test_up_takes_each_topology_but_not_under_the_wrong_scheme(redis_url, tmp_path, monkeypatch):
    monkeypatch.setenv("ROUNDHOUSE_BROKER_URL", "redis://localhost")
    assert external_redis(DataFolder(tmp_path), redis_url).trouble() is None
    address = RedisAddress.parse(redis_url)
    if address.kind:
        with pytest.raises(CannotRun, match=f"must start with redis.{address.kind}"):
            external_redis(DataFolder(tmp_path), f"redis://:{address.password}@{address.nodes[0]}")


@pytest.mark.long
def test_up_checks_every_master_of_a_cluster_and_wants_a_broker(tmp_path, monkeypatch):
    monkeypatch.delenv("ROUNDHOUSE_BROKER_URL", raising=False)
    (tmp_path / "broker").mkdir()
    with running_cluster(tmp_path) as redis, running_redis(tmp_path / "broker") as broker:
        with pytest.raises(CannotRun, match="ROUNDHOUSE_BROKER_URL is not set"):
            external_redis(DataFolder(tmp_path), redis.url)
        monkeypatch.setenv("ROUNDHOUSE_BROKER_URL", broker)
        redis.masters()[-1].client.config_set("maxmemory-policy", "allkeys-lru")
        with pytest.raises(CannotRun, match="may evict"):
            external_redis(DataFolder(tmp_path), redis.url)


@pytest.mark.parametrize("kind", ["single", "sentinel", pytest.param("cluster", marks=pytest.mark.long)])
async def test_every_client_works_over_tls_with_a_password(kind, tmp_path):
    authority, tls = trustme.CA(), {"ca": tmp_path / "ca.pem", "pem": tmp_path / "node.pem"}
    authority.cert_pem.write_to_path(tls["ca"])
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tls["pem"])
    with TOPOLOGIES[kind](tmp_path, tls=tls) as redis:
        store = EventStore(redis.url, "test", replicas=int(kind != "single"))
        await store.append(CHAT, lines("hello"))
        assert texts(await store.read(CHAT)) == ["hello"]
        await store.close()
        with closing(BlockingRedisClient(redis.url, 5)) as blocking:
            assert blocking.xlen(store.keys.entries(CHAT)) == 1
            if kind != "cluster":
                with celery_app(Settings(redis_url=redis.url, prefix="test"), "queue") as app:
                    await asyncio.to_thread(app.send_task, "task", ignore_result=True)
                assert blocking.llen("test:celery:queue") == 1

        for url in redis.url.partition("?")[0], redis.url.replace(redis.password, "wrong"):
            untrusted = EventStore(url, "test")
            with pytest.raises(Unavailable):
                await untrusted.read(CHAT)
            await untrusted.close()
