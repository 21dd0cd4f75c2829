import pytest

from roundhouse.storage.key_scan import scan
from roundhouse.storage.rebuild import _due_of_game, rebuild, rebuild_archived
from roundhouse_eventstore.games.index_keys import games_of
from roundhouse_eventstore.games.log import game_stream
from roundhouse_eventstore.keys import account_stream
from roundhouse_market.service.programme_store import GameSeat, ProgrammeStore
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent
from roundhouse_proto.rail.v1.programmes_pb2 import Programme
from tests.support.archive.helpers import END
from tests.support.eventstore.helpers import add, batch
from tests.support.storage.helpers import contents, fill

pytestmark = pytest.mark.anyio


async def delete_projections(store):
    for pattern in "{p*}:lists:*", "{p*}:due:*", "{p*}:archived", "{p*}:inbox:*":
        async for name in scan(store, pattern):
            await store.redis.delete(f"{store.keys.prefix}:{name}")


async def test_deleted_projections_come_back_the_same(new_site):
    await fill(site := new_site())
    store, book = site.store, ProgrammeStore(site.store)
    await book.write(await book.read(GameSeat("timed", 0)), "anna", Programme(running=True))
    await store.append(
        account_stream("gone"), [AccountEvent(), AccountEvent(account_deleted={})], notify=["erasure"]
    )
    await site.start("rated", rated=True)
    await add(site.log, "rated", END)
    await site.index.update(game_stream("rated"))
    before, listed = await contents(store), await site.index.places(games_of("ben"), "", 99)
    services = {name.rpartition(":")[2] for name in await contents(store, "{p*}:due:*")}
    assert services == {
        "archive",
        "bots",
        "clocks",
        "erasure",
        "map",
        "notices",
        "parked",
        "programmes",
        "tournaments",
    }

    await delete_projections(store)
    await site.archive.put((await site.archive.get("archived"))._replace(places={}), 1)
    assert await site.index.places(games_of("ben"), "", 99) == []
    await rebuild_archived(store)
    await rebuild(store)

    marks = store.keys.tombstones(game_stream("archived").partition).partition(":")[2]
    assert await contents(store) == before | {marks: {b"archived": b"3"}}
    assert await site.index.places(games_of("ben"), "", 99) == listed


async def test_what_no_log_accounts_for_is_taken_out(new_site):
    await fill(site := new_site())
    store, partition = site.store, game_stream("timed").partition
    before = await contents(store)
    await store.redis.zadd(store.keys.list_index(partition), {"open 00000000000000001-timed": 0})
    await store.redis.zadd(store.keys.due(partition, "parked"), {"game:timed": 0})
    await rebuild(store)
    assert await contents(store) == before


async def test_a_move_that_comes_between_keeps_its_own_alarm(new_site, monkeypatch):
    await fill(site := new_site())
    seen = []

    async def overtaken(log, stream):
        due = await _due_of_game(log, stream)
        if stream.id == "timed" and not seen:
            await add(site.log, "timed", batch(0))
            seen.append(await contents(site.store, "*:due:clocks"))
        return due

    monkeypatch.setattr("roundhouse.storage.rebuild._due_of_game", overtaken)
    await rebuild(site.store)
    assert [await contents(site.store, "*:due:clocks")] == seen
