"""Archivers that stop or stall between steps, and archives that are down, wrong or too new."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from roundhouse_eventstore.archive.database import SCHEMA
from roundhouse_eventstore.formats import FORMAT
from roundhouse_eventstore.games.log import game_stream
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_kernel.errors import NotFound, Unavailable
from tests.support.archive.helpers import END, RECEIPT, Site, run_sql
from tests.support.eventstore.helpers import add, running
from tests.support.redis_server import running_redis
from tests.support.redis_topologies import running_cluster
from tests.support.waiting import until

pytestmark = pytest.mark.anyio

GAME = "the-game"


@asynccontextmanager
async def held_before(owner, step, work):
    """Runs the work up to a step, where it is cancelled unless the test lets it go on."""
    reached, go, real = asyncio.Event(), asyncio.Event(), getattr(owner, step)

    async def held(*arguments):
        setattr(owner, step, real)
        reached.set()
        await go.wait()
        return await real(*arguments)

    async def go_on():
        go.set()
        return await task

    setattr(owner, step, held)
    async with running(work) as task:
        await reached.wait()
        yield go_on


def owner_of(site, step):
    return site.archive if step == "put" else site.store.transfers


@pytest.mark.parametrize("step", ["put", "release"])
async def test_an_archiver_that_dies_leaves_the_game_whole_and_due(site, step):
    await site.finish(GAME)
    before = await site.everything(GAME)
    async with held_before(owner_of(site, step), step, site.archiver.archive_if_due(GAME)):
        pass
    assert await site.everything(GAME) == before
    assert "due:archive" in await site.traces(GAME)
    assert await site.archiver.archive_if_due(GAME)
    assert await site.everything(GAME) == before


async def test_a_master_that_no_replica_follows_gives_the_archive_nothing(open_site, redis_url, tmp_path):
    """Like a master that a failover replaced, whose copy may lack what its successor has archived."""
    url = f"sqlite:///{tmp_path}/archive.sqlite"
    site = open_site(url)
    await site.finish(GAME)
    deposed = Site(EventStore(redis_url, site.store.keys.prefix, replicas=1, archive_url=url))
    try:
        with pytest.raises(Unavailable) as refused:
            await deposed.archiver.archive_if_due(GAME)
    finally:
        await deposed.store.close()
    assert refused.value.code == "storage_unconfirmed"
    assert await site.archive.edition(GAME) == 0
    assert await site.archiver.archive_if_due(GAME)


@pytest.mark.parametrize("step", ["put", "release"])
@pytest.mark.parametrize("overtaken", [False, True])
async def test_a_slow_archiver_loses_no_line_written_since_its_copy(site, step, overtaken):
    await site.finish(GAME)
    async with held_before(owner_of(site, step), step, site.archiver.archive_if_due(GAME)) as go_on:
        await site.say(GAME, "wait")
        if overtaken:
            assert await site.archiver.archive_if_due(GAME)
        assert not await go_on()
    assert await site.in_redis(GAME) != overtaken
    assert await site.chat(GAME) == ["good luck", "wait"]


async def test_a_slow_writer_cannot_bring_back_an_outdated_copy(site):
    await site.archived(GAME)
    async with held_before(site.store.transfers, "_unarchive", add(site.log, GAME, END)) as go_on:
        await site.say(GAME, "meanwhile")
        assert await site.archiver.archive_if_due(GAME)
        assert (await go_on()).version == 4
    assert await site.chat(GAME) == ["good luck", "meanwhile"]


async def test_an_outage_of_the_archive_stops_only_what_needs_it(open_site, postgres):
    site = open_site(postgres.new_database("outage"))
    await site.archived(GAME)
    before = await site.everything(GAME)
    postgres.crash()
    try:
        await site.finish("new")
        assert await site.log.version_of_receipt("new", RECEIPT) == 1
        assert (await site.everything("new"))[0][0]
        assert await site.index.places("watch", "", 9) == await site.index.places("playing:ben", "", 9) == []
        with pytest.raises(NotFound):
            await site.log.record("unknown")
        for needs_it in (
            lambda: site.log.record(GAME),
            lambda: site.say(GAME, "anyone?"),
            lambda: site.index.places("of:ben", "", 9),
            lambda: site.archiver.archive_if_due("new"),
        ):
            with pytest.raises(Unavailable, match="cannot reach its archive"):
                await needs_it()
    finally:
        postgres.start()
    assert await site.everything(GAME) == before
    assert await site.archiver.archive_if_due("new")


@pytest.mark.parametrize(
    ("other", "cause"),
    [("", "no archive set"), ("empty.sqlite", "lacks its latest copy"), ("no/folder", "cannot reach")],
)
async def test_a_server_with_the_wrong_archive_says_so(open_site, tmp_path, other, cause):
    await open_site(f"sqlite:///{tmp_path}/archive.sqlite").archived(GAME)
    wrong = open_site(other and f"sqlite:///{tmp_path}/{other}")
    with pytest.raises(Unavailable, match=cause):
        await wrong.log.record(GAME)
    with pytest.raises(Unavailable, match=cause):
        await wrong.store.append(game_stream(GAME), [END])


@pytest.mark.parametrize(
    ("change", "found"),
    [
        (f"UPDATE archive_schema SET version = {SCHEMA + 1}", SCHEMA + 1),
        (f"UPDATE archived_entries SET format = {FORMAT + 1}", FORMAT + 1),
    ],
)
async def test_a_newer_schema_or_entry_is_refused_and_left_alone(site, archive_url, change, found):
    await site.archived(GAME)
    run_sql(archive_url, change)
    with pytest.raises(Unavailable, match=f"format {found}.*Upgrade"):
        await site.log.record(GAME)
    with pytest.raises(Unavailable, match=f"format {found}.*Upgrade"):
        await site.store.append(game_stream(GAME), [END])
    assert not await site.in_redis(GAME)


async def test_processes_that_meet_a_new_database_together_all_open_it(open_site, archive_url):
    sites = [open_site(archive_url) for _ in range(4)]
    assert await asyncio.gather(*(site.archive.edition(GAME) for site in sites)) == [0] * 4


async def test_a_full_redis_still_sheds_its_finished_games(tmp_path):
    with running_redis(tmp_path) as url:
        site = Site(EventStore(url, "full", archive_url=f"sqlite:///{tmp_path}/archive.sqlite"))
        await site.finish(GAME)
        before = await site.everything(GAME)
        await site.store.redis.config_set("maxmemory", 1)

        async def has_left():
            return not await site.in_redis(GAME)

        async with running(site.archiver.run()):
            await until(has_left)
        with pytest.raises(Unavailable, match="full"):
            await site.say(GAME, "any room?")
        assert await site.everything(GAME) == before
        await site.store.close()


@pytest.mark.long
async def test_games_leave_a_cluster_and_come_back(tmp_path):
    with running_cluster(tmp_path) as cluster:
        site = Site(EventStore(cluster.url, "test", archive_url=f"sqlite:///{tmp_path}/archive.sqlite"))
        for game in map(str, range(16)):
            await site.finish(game)
            before = await site.everything(game)
            assert await site.archiver.archive_if_due(game)
            assert await site.everything(game) == before
            assert (await site.say(game, "again")).version == 2
        await site.store.close()
