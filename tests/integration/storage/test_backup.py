import asyncio
import secrets
import time
import tracemalloc

import pytest

from roundhouse.local.errors import CannotRun
from roundhouse.storage import backup
from roundhouse.storage.backup import save
from roundhouse.storage.restore import restore
from roundhouse_eventstore.games.index_keys import games_of
from roundhouse_eventstore.games.log import game_stream
from roundhouse_eventstore.keys import Stream, chat_stream, tournament_stream
from roundhouse_eventstore.servicers import RulesService
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_eventstore.uptime import record_heartbeat, uptime
from roundhouse_proto.lobby.v1.account_pb2 import ChatEntry
from roundhouse_proto.log.v1.log_pb2 import Entry
from roundhouse_proto.tournaments.v1.events_pb2 import Event
from tests.support.eventstore.helpers import batch, created
from tests.support.redis_topologies import running_cluster
from tests.support.runtime import relay
from tests.support.storage.helpers import contents, fill

pytestmark = pytest.mark.anyio


@pytest.fixture
async def source(new_site):
    await fill(site := new_site())
    return site


def during(monkeypatch, stream, interruption):
    """Runs once, between the backup's reading of this stream's entries and of its receipts."""
    fields, pending = backup._BackupWriter._fields, [interruption]

    async def interrupted(self, command, key):
        if key.endswith(f"receipts:{stream}") and pending:
            await pending.pop()()
        async for page in fields(self, command, key):
            yield page

    monkeypatch.setattr(backup._BackupWriter, "_fields", interrupted)
    return pending


async def assert_same(source, target):
    assert await contents(target.store) == await contents(source.store)
    assert await target.archive.get("archived") == await source.archive.get("archived")
    assert await target.everything("archived") == await source.everything("archived")


async def test_a_restore_gives_back_everything_under_another_prefix(source, new_site, file):
    await save(source.store, file)
    await restore((target := new_site()).store, file)
    await assert_same(source, target)
    assert not await target.in_redis("archived")
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.long
async def test_a_backup_goes_to_a_cluster_with_postgresql_and_back(
    source, new_site, file, tmp_path, postgres
):
    await save(source.store, file)
    (tmp_path / "cluster").mkdir()
    with running_cluster(tmp_path / "cluster") as cluster:
        large = new_site(postgres.new_database(f"test_{secrets.token_hex(4)}"), cluster.url)
        await restore(large.store, file)
        await assert_same(source, large)
        await save(large.store, file)
    await restore((small := new_site()).store, file)
    await assert_same(source, small)


async def test_with_no_archive_its_games_go_to_redis_and_nobody_is_notified_twice(source, new_site, file):
    await save(source.store, file)
    await restore((target := new_site("")).store, file)
    assert await target.everything("archived") == await source.everything("archived")
    places = [await site.index.places(games_of("ben"), "", 99) for site in (source, target)]
    assert places[0] == places[1]
    assert not await contents(target.store, "*:due:notices")


async def test_a_game_that_has_come_back_from_the_archive_keeps_its_latest_words(source, new_site, file):
    await source.say("archived", "well played")
    await save(source.store, file)
    await restore((target := new_site()).store, file)
    assert await target.chat("archived") == ["good luck", "well played"]


async def test_a_game_that_is_archived_meanwhile_is_whole(source, new_site, file, monkeypatch):
    before = await source.everything("finished")
    pending = during(monkeypatch, game_stream("finished"), lambda: source.archiver.archive_if_due("finished"))
    await save(source.store, file)
    assert not pending
    assert not await source.in_redis("finished")
    await restore((target := new_site()).store, file)
    assert await target.everything("finished") == before


async def test_a_move_made_meanwhile_leaves_no_receipt_and_the_game_is_still_due(
    source, new_site, file, monkeypatch
):
    late, record = Receipt("late", "request"), await source.log.record("settling")
    during(
        monkeypatch, game_stream("settling"), lambda: source.log.append(record, [Entry(batch=batch(0))], late)
    )
    await save(source.store, file)
    assert not await contents(source.store, "*:due:map")
    await restore((target := new_site()).store, file)
    assert (await target.log.record("settling")).head == record.head
    assert await target.log.version_of_receipt("settling", late) is None
    assert list((await contents(target.store, "*:due:map")).values()) == [{b"game:settling"}]


async def test_a_backup_under_load_holds_whole_appends_and_all_that_came_before(new_site, file):
    source = new_site()
    await source.log.create("g", created("anna", "ben"), [batch(0)] * 1500)

    async def play():
        while not file.exists():
            await source.log.append(await source.log.record("g"), [Entry(batch=batch(0)) for _ in range(3)])

    await asyncio.gather(play(), save(source.store, file))
    await restore((target := new_site()).store, file)
    held, now = [await site.store.read(game_stream("g")) for site in (target, source)]
    assert 1500 <= len(held) < len(now)
    assert len(held) % 3 == 0
    assert held == now[: len(held)]


async def test_the_time_since_the_backup_is_charged_to_no_clock(source, new_site, file):
    await save(source.store, file)
    target = new_site()
    await record_heartbeat(target.store, time.time() + 999)  # As on a platform that is running already.
    await restore(target.store, file)
    await record_heartbeat(target.store, later := time.time() + 1000)
    clocks = (await target.log.record("timed")).clocks
    outages = (await uptime(target.store, clocks.since, later)).outages
    assert clocks.left_at(later)[1] == 0
    assert clocks.left_at(later, outages)[1] > 60


async def test_a_game_in_mid_hand_over_goes_on(services, file):
    await services.create("anna", "ben")
    await services.stop("map")
    await services.send("anna", 1, 5)
    await save(store := services.log.store, file)
    async for key in store.redis.scan_iter(f"{store.keys.prefix}:*"):
        await store.redis.delete(key)
    await restore(store, file)
    assert (await services.log.record("g")).waits_for == {"map"}
    await services.start(RulesService(relay.FOLD, relay.MAP))
    assert (await services.settled(2)).to_act == (1,)


async def test_a_store_that_is_not_empty_is_left_alone(source, new_site, file):
    await save(source.store, file)
    target = new_site()
    await target.say("other", "hello")
    before = await contents(target.store)
    with pytest.raises(CannotRun, match="not empty"):
        await restore(target.store, file)
    assert await contents(target.store) == before


async def test_a_restore_that_is_cut_short_can_be_run_again_but_only_once(
    source, new_site, file, monkeypatch
):
    async def cut(store):
        raise asyncio.CancelledError

    await save(source.store, file)
    target = new_site()
    with monkeypatch.context() as patch, pytest.raises(asyncio.CancelledError):
        patch.setattr("roundhouse.storage.restore.rebuild", cut)
        await restore(target.store, file)
    with pytest.raises(CannotRun, match="restore"):
        await save(target.store, file.with_name("other"))
    await restore(target.store, file)
    await assert_same(source, target)
    with pytest.raises(CannotRun, match="not empty"):
        await restore(target.store, file)


async def test_a_backup_that_would_lose_something_fails_and_spares_the_last(
    source, new_site, file, redis_url
):
    file.write_bytes(b"yesterday's")
    with pytest.raises(CannotRun, match="nothing to back up"):
        await save(new_site().store, file)
    without_archive = EventStore(redis_url, source.store.keys.prefix)
    with pytest.raises(CannotRun, match="ROUNDHOUSE_ARCHIVE_URL"):
        await save(without_archive, file)
    await without_archive.close()
    await source.store.redis.set(f"{source.store.keys.prefix}:{{p1}}:trophies:anna", 1)
    with pytest.raises(CannotRun, match="trophies"):
        await save(source.store, file)
    assert [each.read_bytes() for each in file.parent.iterdir()] == [b"yesterday's"]


@pytest.mark.long
async def test_memory_does_not_follow_the_size_of_the_store(new_site, file):
    source, target = new_site(), new_site()
    for number in range(10):
        lines = [ChatEntry(text=secrets.token_hex(500)) for _ in range(5000)]
        await source.store.append(chat_stream(str(number)), lines)
    tracemalloc.start()
    await save(source.store, file)
    await restore(target.store, file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6 < file.stat().st_size / 2
    assert (await target.store.head(Stream("chat", "9"))).version == 5000


async def test_a_round_that_is_paired_meanwhile_is_left_out(new_site, file, monkeypatch):
    source, stream = new_site(), tournament_stream("t")

    async def pair(number):
        paired = Event(round_paired={"tables": [{"entrants": ["a", "b"]}]})
        await source.store.append(stream, [paired], after=await source.store.head(stream))
        await source.start(f"t-{number}-1", tournament="t")

    entered = Event(entered={"entrants": [{"id": name, "player": name} for name in "ab"]})
    await source.store.append(stream, [Event(created={"regulations": {"title": "1882"}}), entered])
    await pair(1)
    during(monkeypatch, stream, lambda: pair(2))
    await save(source.store, file)
    await restore((target := new_site()).store, file)
    assert [await site.in_redis("t-2-1") for site in (source, target)] == [True, False]
    assert await target.in_redis("t-1-1")
    assert not await target.chat("t-2-1")
    assert list((await contents(target.store, "*:due:tournaments")).values()) == [{b"tournament:t"}]
