"""An archive that loses games, and a Redis that loses what the archive has counted."""

import os
import shutil

import pytest

from roundhouse.local.salvage import salvage_archive
from roundhouse.storage.accept_loss import accept_loss
from roundhouse_eventstore.archive.games import GameLost
from roundhouse_eventstore.keys import chat_stream
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_eventstore.streams.watermarks import DataLost
from roundhouse_lobby.service.lists import GameLists
from roundhouse_proto.lobby.v1.seating_pb2 import ListGamesRequest
from tests.support.archive.helpers import Site, run_sql

pytestmark = pytest.mark.anyio

TABLES = "archive_schema", "archived_games", "archived_entries", "archived_receipts", "archived_places"


@pytest.mark.parametrize("how", ["DELETE FROM", "DROP TABLE"])
async def test_an_emptied_archive_is_noticed_and_takes_new_games(site, archive_url, how):
    await site.archived("old")
    assert await site.store.losses.audit() == 0
    for table in TABLES:
        run_sql(archive_url, f"{how} {table}")
    assert await site.store.losses.audit() == 1
    await site.archived("new")
    assert (await site.log.record("new")).finished

    assert await accept_loss(site.store) == 1
    assert await site.store.losses.audit() == 0
    with pytest.raises(GameLost):
        await site.log.record("old")


async def test_a_file_that_is_moved_away_under_open_connections_is_missed_and_found_again(
    open_site, tmp_path
):
    site = open_site(f"sqlite:///{tmp_path}/archive")
    await site.archived("game")
    (tmp_path / "archive").rename(tmp_path / "elsewhere")
    assert await site.store.losses.audit() == 1
    (tmp_path / "elsewhere").replace(tmp_path / "archive")
    assert await site.store.losses.audit() == 0


async def test_an_older_copy_of_a_game_is_neither_served_nor_listed_until_accepted(open_site, tmp_path):
    site = open_site(f"sqlite:///{tmp_path}/archive")
    await site.archived("game")
    shutil.copy(tmp_path / "archive", tmp_path / "older")
    await site.say("game", "well played")
    assert await site.archiver.archive_if_due("game")
    (tmp_path / "older").replace(tmp_path / "archive")
    mine, lists = ListGamesRequest(list="mine", player="ben", limit=9), GameLists(site.log, site.index)

    assert await site.store.losses.audit() == 1
    assert (await lists.page(mine)).games == []
    await accept_loss(site.store)
    assert (await lists.page(mine)).games == ["game"]
    assert await site.chat("game") == ["good luck"]


async def test_the_whole_games_of_a_cut_file_are_saved(open_site, tmp_path):
    site, games = open_site(url := f"sqlite:///{tmp_path}/archive"), [f"game-{n:02}" for n in range(12)]
    before = {}
    for game in games:
        await site.finish(game)
        await site.say(game, "long " * 2000)
        before[game] = await site.everything(game)
        assert await site.archiver.archive_if_due(game)
    os.truncate(tmp_path / "archive", (tmp_path / "archive").stat().st_size - 5000)

    salvage_archive(url)

    assert 0 < await site.store.losses.audit() < len(games)
    lost = {game async for _, game, _ in site.store.losses.games()}
    for game in set(games) - lost:
        assert await site.everything(game) == before[game]


async def test_a_redis_that_lacks_a_counted_append_is_refused_until_accepted(site, archive_url, redis_url):
    await site.start("game")
    await site.store.watermarks.record()
    keys = site.store.keys
    running, started_later = (
        Site(EventStore(redis_url, keys.prefix, archive_url=archive_url, verified=True)) for _ in range(2)
    )
    await running.store.ping()

    await site.store.redis.decr(keys.append_count(chat_stream("game").partition))
    with pytest.raises(DataLost):
        await running.store.ping()
    for each in running, started_later:
        with pytest.raises(DataLost):
            await each.say("game", "anyone?")
        with pytest.raises(DataLost), translate_redis_errors():
            await each.index.places("watch", "", 9)

    await accept_loss(site.store)
    for each in running, started_later:
        assert await each.chat("game") == ["good luck"]
        await each.store.close()
