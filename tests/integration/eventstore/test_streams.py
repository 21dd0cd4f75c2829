import asyncio

import pytest
from redis.crc import key_slot

from roundhouse_eventstore.formats import FORMAT
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.cache import FoldCache
from roundhouse_eventstore.streams.receipts import new_id
from roundhouse_eventstore.streams.store import VersionConflict
from roundhouse_kernel.errors import Malformed, Unavailable
from roundhouse_kernel.messages import Refusal
from tests.support.eventstore.helpers import CHAT, lines, receipt, texts

pytestmark = pytest.mark.anyio


async def test_many_entries_are_stored_at_once_and_read_from_any_version(store):
    words = [str(number) for number in range(10_000)]
    assert (await store.append(CHAT, lines(*words))).version == 10_000
    assert texts(await store.read(CHAT)) == words
    assert texts(await store.read(CHAT, after=7, count=2)) == ["7", "8"]


async def test_of_many_appends_at_one_version_exactly_one_wins(store):
    _, head = await store.append(CHAT, lines("hello"))
    rivals = [store.append(CHAT, lines(str(number), "and"), after=head) for number in range(100)]
    outcomes = await asyncio.gather(*rivals, return_exceptions=True)
    (winner,) = [
        number for number, outcome in enumerate(outcomes) if not isinstance(outcome, VersionConflict)
    ]
    assert texts(await store.read(CHAT)) == ["hello", str(winner), "and"]


async def test_a_repeat_gets_the_first_version_and_writes_nothing(store):
    _, head = await store.append(CHAT, lines("hello"), receipt=receipt("hello"))
    await store.append(CHAT, lines("later"), after=head)
    assert await store.append(CHAT, lines("hello"), receipt=receipt("hello")) == (1, None)
    assert await store.version_of_receipt(CHAT, receipt("hello")) == 1
    assert texts(await store.read(CHAT)) == ["hello", "later"]


async def test_a_key_is_refused_with_a_different_request(store):
    _, head = await store.append(CHAT, lines("hello"), receipt=receipt("hello"))
    with pytest.raises(Refusal) as refused:
        await store.append(CHAT, lines("bye"), after=head, receipt=receipt("bye"))
    assert refused.value.code == "idempotency_key_reused"
    assert texts(await store.read(CHAT)) == ["hello"]


async def test_a_key_belongs_to_one_player_and_one_stream(store):
    await store.append(CHAT, lines("hello"), receipt=receipt("hello"))
    assert await store.version_of_receipt(CHAT, receipt("hello", owner="ben")) is None
    assert await store.version_of_receipt(Stream("chat", "two"), receipt("hello")) is None


def test_a_repeated_creation_gets_the_same_id_and_no_other_does():
    assert new_id(receipt("a")) == new_id(receipt("b"))
    assert len({new_id(receipt("a")), new_id(receipt("a", owner="ben")), new_id(), new_id()}) == 4


def test_a_key_has_a_limit():
    assert receipt("a", key="k" * 255)
    with pytest.raises(Malformed, match="255"):
        receipt("a", key="k" * 256)


async def test_all_that_an_append_writes_is_in_one_cluster_slot(store):
    await store.append(
        Stream("chat", "odd}{id"), lines("hello"), receipt=receipt("hello"), notify=["map", "bots"]
    )
    keys = await store.redis.keys(f"{store.keys.prefix}:*")
    assert len(keys) == 7
    assert len({key_slot(key) for key in keys}) == 1


async def test_a_newer_format_is_refused_by_number(store):
    await store.redis.xadd(store.keys.entries(CHAT), {"format": FORMAT + 1, "unheard": "of"}, id="1-0")
    with pytest.raises(Unavailable, match=f"format {FORMAT + 1}.*Upgrade"):
        await store.read(CHAT)


async def test_a_full_redis_refuses_an_append_whole_and_can_still_be_read(mortal_log):
    store = mortal_log.store
    _, head = await store.append(CHAT, lines("hello"))
    await store.redis.config_set("maxmemory", 1)
    with pytest.raises(Unavailable, match="full"):
        await store.append(CHAT, lines("one", "two"), after=head)
    assert texts(await store.read(CHAT)) == ["hello"]


async def test_an_outage_is_reported_and_loses_nothing(mortal_redis, mortal_log):
    store = mortal_log.store
    _, head = await store.append(CHAT, lines("hello"))
    mortal_redis.kill()
    with pytest.raises(Unavailable):
        await store.append(CHAT, lines("lost"), after=head)
    mortal_redis.start()
    await store.append(CHAT, lines("again"), after=head)
    assert texts(await store.read(CHAT)) == ["hello", "again"]


async def test_connections_that_a_restart_broke_are_not_used_again(mortal_redis, mortal_log):
    await asyncio.gather(*(mortal_log.store.ping() for _ in range(10)))
    mortal_redis.kill()
    await asyncio.to_thread(mortal_redis.start)
    assert await asyncio.gather(*(mortal_log.store.read(CHAT) for _ in range(10))) == [[]] * 10


def joined(folded):
    def fold(stream, known, entries):
        folded.extend(texts(entries))
        return (known or "") + "".join(texts(entries))

    return fold


async def test_a_cache_folds_each_entry_once(store):
    folded = []
    cache = FoldCache(store, joined(folded), size=2)
    _, head = await store.append(CHAT, lines("a", "b"))
    assert await cache.get(CHAT) == "ab"
    await store.append(CHAT, lines("c"), after=head)
    assert [await cache.get(CHAT), await cache.get(CHAT)] == ["abc", "abc"]
    assert folded == ["a", "b", "c"]


async def test_a_cache_is_bounded(store):
    cache = FoldCache(store, joined([]), size=2)
    for name in "abcd":
        await store.append(Stream("chat", name), lines(name))
        assert await cache.get(Stream("chat", name)) == name
    assert [cache.peek(Stream("chat", name)) for name in "abcd"] == [None, None, "c", "d"]


@pytest.mark.parametrize("replacement", ["x", "xy", "xyz"])
async def test_an_entry_that_a_failover_replaced_is_noticed(store, replacement):
    cache = FoldCache(store, joined([]), size=2)
    _, head = await store.append(CHAT, lines("a", "b"))
    await cache.get(CHAT)
    await store.redis.delete(store.keys.entries(CHAT))
    await store.append(CHAT, lines(*replacement))
    assert await cache.get(CHAT) == replacement
    with pytest.raises(VersionConflict):
        await store.append(CHAT, lines("c"), after=head)
