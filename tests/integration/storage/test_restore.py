"""A restore beside an archive that survived, after play, and with replicas."""

import asyncio
from contextlib import suppress
from functools import partial

import pytest

from roundhouse.local.errors import CannotRun
from roundhouse.storage.backup import save
from roundhouse.storage.restore import restore
from roundhouse_eventstore.games.index_keys import games_of
from roundhouse_eventstore.games.log import game_stream
from roundhouse_kernel.errors import Conflict, Unavailable
from roundhouse_lobby.service.index import game_at
from roundhouse_lobby.service.tables import TablesServicer
from roundhouse_proto.lobby.v1.tables_pb2 import CreateTableRequest
from roundhouse_runtime.redis import replicas
from tests.support.archive.helpers import END
from tests.support.eventstore.helpers import add, batch
from tests.support.runtime.stores import replicated
from tests.support.storage.helpers import contents

pytestmark = pytest.mark.anyio


async def lose_redis(site):
    async for key in site.store.redis.scan_iter(f"{site.store.keys.prefix}:*"):
        await site.store.redis.delete(key)


async def cut_short(store, file, monkeypatch, step):
    async def cut(*_):
        raise asyncio.CancelledError

    with monkeypatch.context() as patch, suppress(asyncio.CancelledError):
        patch.setattr(f"roundhouse.storage.restore.{step}", cut)
        await restore(store, file)


@pytest.mark.parametrize("lobby_runs", [False, True])
async def test_beside_a_surviving_archive_the_later_copy_of_each_game_stands(new_site, file, lobby_runs):
    site, games = new_site(), ["old", "chatted_before", "chatted_since", "ended", "new", "playing"]
    for game in games[:3]:
        await site.archived(game)
    await site.say("chatted_before", "only in the backup")
    await site.start("ended")
    await site.start("playing")
    await save(site.store, file)
    await site.say("chatted_since", "only in the archive")
    await add(site.log, "ended", END)
    await site.catch_up("ended")
    assert await site.archiver.archive_if_due("ended") and await site.archiver.archive_if_due("chatted_since")
    await site.archived("new")
    before = [await site.everything(game) for game in games]
    archived = [await site.archive.get(game) for game in games[:-1]]

    await lose_redis(site)
    if lobby_runs:
        await site.archiver.mark_all()
    await restore(site.store, file)
    assert [await site.archive.get(game) for game in games[:-1]] == archived
    assert [await site.everything(game) for game in games] == before
    assert (await site.log.record("ended")).over and await site.in_redis("ended")
    assert sorted(map(game_at, await site.index.places(games_of("ben"), "", 99))) == sorted(games)
    for game in "ended", "chatted_before":
        await site.catch_up(game)
        assert await site.archiver.archive_if_due(game)
    assert [await site.everything(game) for game in games] == before


async def test_the_results_that_the_backup_lacks_are_due_without_leaving_the_archive(new_site, file):
    site = new_site()

    async def archive(game):
        await add(site.log, game, END)
        await site.catch_up(game)
        await site.store.dismiss(game_stream(game), (await site.log.record(game)).version, "tournaments")
        assert await site.archiver.archive_if_due(game)

    await site.start("old", rated=True)
    await archive("old")
    await site.start("t-1-1", tournament="t")
    await save(site.store, file)
    await site.start("new", rated=True)
    await site.start("friendly")
    await site.start("t-2-1", tournament="t", rated=True)
    for game in "t-1-1", "new", "friendly", "t-2-1":
        await archive(game)

    await lose_redis(site)
    await restore(site.store, file)
    due = await contents(site.store, "*:due:tournaments")
    assert set().union(*due.values()) == {b"game:t-1-1", b"game:new"}
    assert not await site.in_redis("new")


async def test_tombstones_of_another_archive_are_refused(new_site, file):
    await (source := new_site()).start("g")
    await save(source.store, file)
    await (target := new_site()).store.transfers.put_tombstone("elsewhere", 1)
    with pytest.raises(CannotRun, match="ROUNDHOUSE_ARCHIVE_URL"):
        await restore(target.store, file)
    assert not await target.in_redis("g")


async def test_a_second_try_keeps_the_play_since_the_first(new_site, file, monkeypatch):
    source, target = new_site(), new_site()
    await source.start("g")
    await source.store.redis.set(source.store.keys.subscription("anna"), "old")
    await save(source.store, file)
    await cut_short(target.store, file, monkeypatch, "rebuild")
    await add(target.log, "g", batch(0))
    await target.say("g", "back again")
    await target.store.redis.set(target.store.keys.subscription("anna"), "new")
    played = await target.everything("g")
    await restore(target.store, file)
    assert await target.everything("g") == played
    assert await target.store.redis.get(target.store.keys.subscription("anna")) == b"new"


async def test_play_that_differs_from_the_backup_stops_the_restore(new_site, file, monkeypatch):
    source, target = new_site(), new_site()
    await source.start("g")
    await save(source.store, file)
    await cut_short(target.store, file, monkeypatch, "put_stream")
    await target.say("g", "anyone here?")
    with pytest.raises(CannotRun, match="chat:g was written to"):
        await restore(target.store, file)
    assert await target.chat("g") == ["anyone here?"]


async def test_it_is_not_done_until_the_replica_has_it(new_site, file, tmp_path, monkeypatch):
    await (source := new_site()).start("g")
    await save(source.store, file)
    (tmp_path / "redis").mkdir()
    async with replicated("sentinel", tmp_path / "redis", down_after_ms=60_000) as (redis, store):
        (replica,) = redis.followers(redis.masters()[0])

        async def freeze(_):
            redis.freeze(replica)
            patch.setattr(replicas, "WAIT_MS", 100)

        with monkeypatch.context() as patch, pytest.raises(Unavailable, match="cannot confirm"):
            patch.setattr("roundhouse.storage.restore.rebuild", freeze)
            await restore(store, file)
        redis.thaw(replica)
        await restore(store, file)
        assert replica.client.xlen(store.keys.entries(game_stream("g"))) == 2
        assert replica.client.keys("*:lists:*")


async def test_a_table_that_is_paired_again_reports_the_result_that_the_archive_has(new_site):
    site = new_site()
    await site.finish("t-2-1", tournament="t")
    record = await site.log.record("t-2-1")
    await site.store.dismiss(game_stream("t-2-1"), record.version, "tournaments")
    assert await site.archiver.archive_if_due("t-2-1")
    tables, seats = TablesServicer(site.log, None), list(record.created.seats)
    request = partial(CreateTableRequest, game="t-2-1", tournament="t", title="1882")
    with pytest.raises(Conflict):
        await tables.CreateTable(request(seats=[seats[0], {"player": "cleo"}]), None)
    assert not await contents(site.store, "*:due:tournaments")
    await tables.CreateTable(request(seats=seats), None)
    assert list((await contents(site.store, "*:due:tournaments")).values()) == [{b"game:t-2-1"}]
