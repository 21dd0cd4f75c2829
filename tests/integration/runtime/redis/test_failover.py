"""Masters that die, freeze or step down, and replicas that fall behind."""

import asyncio
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.watcher import Watcher
from roundhouse_eventstore.streams.store import EMPTY_HEAD, EventStore, Head
from roundhouse_kernel.errors import Unavailable
from roundhouse_lobby.service.players.erasure import purge, unpurged_key
from roundhouse_proto.routes.v1.routes_pb2 import FindRunRequest
from roundhouse_rail.routes.position import Position
from roundhouse_runtime.celery.workers import celery_app
from roundhouse_runtime.redis import replicas
from roundhouse_runtime.redis.blocking import BlockingRedisClient
from roundhouse_runtime.settings import Settings
from tests.support.eventstore.helpers import CHAT, GAME, Map, hand_over, lines, receipt, running, texts
from tests.support.platform import environment
from tests.support.redis_topologies import MASTER, running_sentinel
from tests.support.routes.boards import small_board
from tests.support.runtime.stores import insisting, replicated
from tests.support.waiting import eventually, until

pytestmark = pytest.mark.anyio

LONG = pytest.mark.long


async def master_of(redis, store, stream):
    port = (await store.redis.master_of(store.keys.entries(stream))).get_connection_kwargs()["port"]
    return next(node for node in redis.nodes if node.port == port)


def fail(redis, master, how):
    if how != "demote":
        getattr(redis, how)(master)
    elif redis.sentinels:
        eventually(lambda: redis.sentinels[0].ask("SENTINEL", "FAILOVER", MASTER))
    else:
        redis.followers(master)[0].client.execute_command("CLUSTER", "FAILOVER")


@pytest.mark.parametrize("kind", ["sentinel", pytest.param("cluster", marks=LONG)])
async def test_nothing_is_acknowledged_until_the_replica_has_it(kind, tmp_path, monkeypatch):
    async with replicated(kind, tmp_path, down_after_ms=60_000) as (redis, store):
        (replica,) = redis.followers(await master_of(redis, store, CHAT))
        redis.freeze(replica)

        async def confirm(store):
            await store.confirm(CHAT, await store.head(CHAT))

        attempts = [
            lambda store: store.append(CHAT, lines("hello"), receipt=receipt("hello")),
            lambda store: store.append(CHAT, lines("hello"), receipt=receipt("hello")),
            lambda store: store.version_of_receipt(CHAT, receipt("hello")),
            confirm,
        ]
        with monkeypatch.context() as patch:
            patch.setattr(replicas, "WAIT_MS", 100)
            for attempt in attempts:
                # A connection that has written nothing, as another process's would be.
                other = EventStore(redis.url, "test", replicas=1)
                with pytest.raises(Unavailable) as refusal:
                    await attempt(other)
                assert refusal.value.code == "storage_unconfirmed"
                await other.close()

        redis.thaw(replica)
        assert await insisting(lambda: attempts[1](store)) == (1, None)
        assert texts(await store.read(CHAT)) == ["hello"]
        await confirm(store)
        for lost in Head(1, b"another"), Head(2, b"later"):
            with pytest.raises(Unavailable):
                await store.confirm(CHAT, lost)
        (await master_of(redis, store, CHAT)).client.config_set("maxmemory", 1)
        assert await store.version_of_receipt(CHAT, receipt("hello")) == 1


@pytest.mark.parametrize(
    ("kind", "how"),
    [
        ("sentinel", "kill"),
        pytest.param("sentinel", "freeze", marks=LONG),
        pytest.param("sentinel", "demote", marks=LONG),
        pytest.param("cluster", "kill", marks=LONG),
        pytest.param("cluster", "freeze", marks=LONG),
        pytest.param("cluster", "demote", marks=LONG),
    ],
)
async def test_every_client_finds_the_new_master_and_no_acknowledged_entry_is_lost(kind, how, tmp_path):
    async with replicated(kind, tmp_path) as (redis, store):
        old, service, acknowledged = await master_of(redis, store, GAME), Map(store), []
        stream, log = GAME._replace(kind="words"), GameLog(store)

        async def say(word):
            async def attempt():
                head = await store.head(stream) if acknowledged else EMPTY_HEAD
                return await store.append(stream, lines(word), after=head, receipt=receipt(word, key=word))

            assert (await insisting(attempt)).version == len(acknowledged) + 1
            acknowledged.append(word)

        async def talk():
            while not enough.is_set():
                await say(str(len(acknowledged)))

        enough = asyncio.Event()
        with closing(BlockingRedisClient(redis.url, 1)) as blocking:
            blocking.ping()
            async with Watcher(log) as watcher, running(service.run()), running(talk()) as talking:
                listener = asyncio.create_task(watcher.past(GAME, 0))
                await until(lambda: len(acknowledged) >= 10)
                await asyncio.to_thread(fail, redis, old, how)

                async def replaced():
                    return await master_of(redis, store, GAME) is not old

                await until(replaced)
                # The old master is still away, so these have no replica to wait for.
                alone = EventStore(redis.url, "test")
                await insisting(lambda: hand_over(GameLog(alone)))
                await alone.close()
                await until(lambda: listener.done() and service.woken)
                assert listener.result().version == 1
                key = store.keys.failures(GAME, 0)

                async def blocking_client_has_moved():
                    await insisting(lambda: asyncio.to_thread(blocking.set, key, "found"))
                    return await store.redis.get(key)

                await until(blocking_client_has_moved)

                if how != "demote":
                    await asyncio.to_thread(redis.restart if how == "kill" else redis.thaw, old)
                if redis.sentinels:
                    # Sentinel would do this, but only after ten seconds.
                    old.ask("REPLICAOF", "127.0.0.1", (await master_of(redis, store, GAME)).port)
                enough.set()
                await talking
        await say("last")
        assert texts(await store.read(stream)) == acknowledged


@LONG
@pytest.mark.parametrize("how", ["kill", "freeze", "demote"])
def test_a_worker_and_its_sender_follow_the_brokers_new_master(how, tmp_path):
    with running_sentinel(tmp_path) as redis:
        variables = {"ROUNDHOUSE_REDIS_URL": redis.url, "ROUNDHOUSE_REDIS_REPLICAS": "1"}
        app = celery_app(Settings.from_environment(variables), "routing")
        request = FindRunRequest(position=Position.from_json(small_board(1)).message())

        def is_solved(key, node):
            with suppress(Exception):  # Kombu's and Redis's, while there is no master.
                app.send_task(
                    request.DESCRIPTOR.full_name, (request.SerializeToString(), key), ignore_result=True
                )
            return node.ask("EXISTS", key)

        command = [sys.executable, "-m", "roundhouse_routing"]
        with subprocess.Popen(command, env=environment(**variables)) as worker, app:
            try:
                (old,), (new,) = redis.masters(), redis.replicas()
                eventually(lambda: is_solved("before", old))
                fail(redis, old, how)
                eventually(lambda: new in redis.masters())
                eventually(lambda: is_solved("after", new))
                eventually(lambda: new.ask("EXISTS", "roundhouse:heartbeat:routing"))
                assert worker.poll() is None
            finally:
                worker.terminate()


@pytest.mark.parametrize("kind", ["sentinel", pytest.param("cluster", marks=LONG)])
async def test_a_purge_reaches_the_files_of_every_master_and_replica(kind, tmp_path):
    async with replicated(kind, tmp_path, down_after_ms=60_000) as (redis, store):

        def holders():
            with suppress(FileNotFoundError):
                return sum(b"Annabel" in file.read_bytes() for file in tmp_path.rglob("*.aof"))

        await until(lambda: not any(node.info()["aof_rewrite_in_progress"] for node in redis.nodes))
        _, head = await store.append(CHAT, lines("Annabel"))
        await store.rewrite(CHAT, lines("erased"), after=head)
        await until(lambda: holders() == 2)
        await store.redis.incr(unpurged_key(store.keys))
        await purge(store)
        await until(lambda: holders() == 0)
