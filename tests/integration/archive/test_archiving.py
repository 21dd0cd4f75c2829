"""Each test runs on SQLite and on PostgreSQL."""

import asyncio
import random
from contextlib import suppress

import pytest

from roundhouse_eventstore.games.log import game_stream
from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.keys import ARCHIVE, PROGRAMMES, chat_stream, programme_stream
from roundhouse_eventstore.streams.store import VersionConflict
from roundhouse_kernel.errors import NotFound
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.service.archiver import Archiver
from roundhouse_lobby.service.index import game_at
from roundhouse_proto.lobby.v1.account_pb2 import ChatEntry
from roundhouse_proto.rail.v1.programmes_pb2 import ProgrammeEntry
from tests.support.archive.helpers import END, RECEIPT
from tests.support.eventstore.helpers import add, batch, created, running
from tests.support.waiting import until

pytestmark = pytest.mark.anyio

GAME = "the-game"
LEFT = {"archived", f"feeds:told:anna:{GAME}", f"feeds:told:ben:{GAME}"}


async def test_an_archived_game_reads_as_before_and_leaves_only_its_tombstone_and_keys_that_expire(site):
    await site.finish(GAME)
    before = await site.everything(GAME)
    assert {"lists:shelves", "lists:shelved", "feeds:announced", "due:archive"} < await site.traces(GAME)

    assert await site.archiver.archive_if_due(GAME)

    assert await site.everything(GAME) == before
    assert await site.traces(GAME) == LEFT
    assert await site.store.redis.ttl(site.store.keys.feed_cursor("anna", GAME)) > 0
    with pytest.raises(Refusal, match="different request"):
        await site.log.version_of_receipt(GAME, RECEIPT._replace(fingerprint="another"))


async def test_the_running_archiver_takes_finished_and_cancelled_games_and_no_others(site):
    await site.start("live")
    await site.finish("finished")
    await site.log.create("cancelled", created("anna", "ben"))
    await site.happen("cancelled", cancelled={})
    await site.catch_up("cancelled")

    async def both_have_left():
        return not await site.in_redis("finished") and not await site.in_redis("cancelled")

    async with running(site.archiver.run()):
        await until(both_have_left)
    assert not await site.archiver.archive_if_due("live")
    assert [game async for game, _ in site.archive.editions()] == ["cancelled", "finished"]
    assert (await site.log.record("cancelled")).cancelled


async def test_a_game_stays_for_the_time_that_is_set(site):
    await site.finish(GAME)
    assert not await Archiver(site.log, after_seconds=600).archive_if_due(GAME)
    ended, stream = (await site.log.entries(GAME))[-1].time, game_stream(GAME)
    due = await site.store.redis.zscore(site.store.keys.due(stream.partition, ARCHIVE), str(stream))
    assert due == pytest.approx(ended.ToMilliseconds() + 600_000, abs=2)


async def test_a_game_stays_until_its_embargo_is_lifted(site):
    await site.finish(GAME, embargoed=True)
    assert not await site.archiver.archive_if_due(GAME)
    assert "due:archive" not in await site.traces(GAME)
    await site.happen(GAME, embargo_lifted={})
    assert "due:archive" in await site.traces(GAME)
    assert await site.archiver.archive_if_due(GAME)


@pytest.mark.parametrize("service", ["lists", "notices", TOURNAMENTS, PROGRAMMES])
async def test_a_game_stays_while_work_on_it_is_outstanding(site, service):
    await site.finish(GAME)
    stream = programme_stream(GAME, 1) if service == PROGRAMMES else game_stream(GAME)
    body = ProgrammeEntry() if service == PROGRAMMES else (await site.log.entries(GAME))[-1]
    version, _ = await site.store.append(
        stream, [body], after=await site.store.head(stream), notify=[service]
    )
    assert not await site.archiver.archive_if_due(GAME)
    await site.store.dismiss(stream, version, service)
    assert await site.archiver.archive_if_due(GAME)


async def test_chat_after_the_end_carries_on_and_is_archived_in_turn(site):
    await site.archived(GAME)
    assert (await site.say(GAME, "well played")).version == 2
    assert await site.say(GAME, "good luck", RECEIPT) == (1, None)
    assert "due:archive" in await site.traces(GAME)
    assert await site.archiver.archive_if_due(GAME)
    assert await site.chat(GAME) == ["good luck", "well played"]
    assert await site.traces(GAME) == LEFT


async def test_a_game_that_is_reopened_plays_on_and_repeats_no_notice(site):
    await site.archived(GAME)
    await site.store.redis.delete(site.store.keys.feed_cursor("ben", GAME))  # As after 30 days.
    told = await site.feeds.read("ben")

    assert (await add(site.log, GAME, batch(0))).version == 4
    await site.catch_up(GAME)

    assert await site.feeds.read("ben") == told
    assert not await site.archiver.archive_if_due(GAME)
    for shelf in "of:anna", "playing:anna":
        assert [game_at(place) for place in await site.index.places(shelf, "", 9)] == [GAME]


async def test_no_stream_of_an_archived_game_starts_again(site):
    await site.archived(GAME)
    before = await site.everything(GAME)
    assert await site.log.create(GAME, created("cleo"), [batch(0)], RECEIPT) == (1, None)
    for write in (
        lambda: site.log.create(GAME, created("cleo"), [batch(0)]),
        lambda: site.store.append(chat_stream(GAME), [ChatEntry(text="first?")]),
    ):
        assert await site.archiver.archive_if_due(GAME)
        with pytest.raises(VersionConflict):
            await write()
    assert await site.everything(GAME) == before


async def test_late_inbox_messages_leave_nothing_behind(site):
    await site.archived(GAME)
    stream = game_stream(GAME)
    await site.store.redis.delete(site.store.keys.feed_cursor("ben", GAME))
    told = await site.feeds.read("ben")
    for service in "lists", "notices", ARCHIVE:
        await site.store.redis.zadd(site.store.keys.due(stream.partition, service), {str(stream): 0})
    await site.catch_up(GAME)
    await site.archiver.archive_if_due(GAME)
    assert await site.traces(GAME) == LEFT - {f"feeds:told:ben:{GAME}"}
    assert await site.feeds.read("ben") == told


async def test_a_list_pages_through_redis_and_the_archive_in_one_order(site):
    games = [f"game-{number}" for number in range(5)]
    for number, game in enumerate(games):
        await (site.finish if number % 2 else site.archived)(game)
    found, after = [], ""
    while page := await site.index.places("of:ben", after, 2):
        found, after = found + page, page[-1]
    assert [game_at(place) for place in found] == games[::-1]
    assert await site.index.places("of:cleo", "", 2) == []


@pytest.mark.parametrize("reopened", [False, True])
async def test_erasure_reaches_the_archives_copy(site, archive_url, tmp_path, reopened):
    await site.archived(GAME)
    if reopened:
        await add(site.log, GAME, batch(0))
        await site.archiver.archive_if_due(GAME)
    chat = chat_stream(GAME)
    await site.store.rewrite(chat, [ChatEntry()], after=await site.store.head(chat))

    async def is_erased():
        return "good luck" not in str(await site.archive.get(GAME))

    assert not await is_erased()
    async with running(site.archiver.run()):
        await until(is_erased)
    assert await site.chat(GAME) == [""]
    assert not any(b"good luck" in file.read_bytes() for file in tmp_path.iterdir())


async def test_archivers_and_writers_that_race_lose_nothing(site, open_site, archive_url):
    await site.archived(GAME)
    chance, said = random.Random(8), ["good luck"]

    async def talk(who):
        talker = open_site(archive_url)
        for number in range(8):
            await until(has_left)
            await asyncio.sleep(chance.random() / 100)
            while True:
                with suppress(VersionConflict):
                    await talker.say(GAME, f"{who} {number}")
                    break
            said.append(f"{who} {number}")

    async def has_left():
        return not await site.in_redis(GAME)

    async def archive(archiver):
        while True:
            await archiver.archive_if_due(GAME)
            await asyncio.sleep(chance.random() / 20)

    async with (
        running(archive(site.archiver)) as one,
        running(archive(open_site(archive_url).archiver)) as two,
    ):
        await asyncio.gather(talk("anna"), talk("ben"))
        await until(has_left)
        assert not one.done()
        assert not two.done()
    assert sorted(await site.chat(GAME)) == sorted(said)


async def test_a_redis_that_is_new_to_the_archive_learns_of_its_games(site, open_site, archive_url):
    await site.archived(GAME)
    new = open_site(archive_url, prefix=f"{site.store.keys.prefix}-new")
    with pytest.raises(NotFound):
        await new.log.record(GAME)
    await new.archiver.mark_all()
    assert await new.everything(GAME) == await site.everything(GAME)
    assert (await add(new.log, GAME, END)).version == 4
