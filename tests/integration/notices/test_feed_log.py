"""From a game's log to its players' feeds, on a real Redis."""

import asyncio
import secrets

import pytest

from roundhouse_eventstore.feeds import DELIVERIES, MAX_FEED_LENGTH, Feeds, feed_stream
from roundhouse_eventstore.games.log import MAX_PAGE_SIZE, GameLog, game_stream
from roundhouse_eventstore.games.notifications import NOTICES
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_notices.service.fan_out import FanOut
from roundhouse_proto.api.v1.feed_pb2 import Notice
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import Batch, Entry, GameCreated, PlatformEvent, Seat, Turn

pytestmark = pytest.mark.anyio

GAME = game_stream("g")
ANNA, BEN, BOT = Seat(player="anna"), Seat(player="ben"), Seat(bot="random")
SETTLING, OVER = Turn(step="run", services=["map"]), Turn(step="over")


@pytest.fixture
async def table(redis_url):
    store = EventStore(redis_url, f"test-{secrets.token_hex(4)}")
    yield Table(store)
    await store.close()


def batch(turn):
    """For a turn, or the seat whose turn it is."""
    return Batch(
        turn=turn if isinstance(turn, Turn) else Turn(step="auction", seats=[turn], services=["map"])
    )


class Table:
    def __init__(self, store):
        self.store, self.log, self.feeds = store, GameLog(store), Feeds(store)

    async def start(self, *seats, turns=(0,)):
        await self.log.create(GAME.id, GameCreated(title="1882", seats=seats), [*map(batch, turns)])

    async def play(self, *turns):
        for turn in turns:
            await self.log.append(await self.log.record(GAME.id), [Entry(batch=batch(turn))])

    async def note(self, **event):
        await self.log.append(
            await self.log.record(GAME.id), [Entry(platform_events=[PlatformEvent(**event)])]
        )

    async def notify(self, feeds=None):
        await FanOut(self.log, feeds or self.feeds).notify(GAME)

    async def heard(self, player):
        await self.notify()
        notices = await self.feeds.read(player)
        return [(each.phrase.key.removeprefix("notice."), each.game_version) for each in notices]

    async def wake_ups(self, stream=GAME, service=NOTICES):
        return await self.store.redis.xlen(self.store.keys.inbox(stream.partition, service))

    async def is_due(self, stream=GAME, service=NOTICES):
        return bool(
            await self.store.redis.zscore(self.store.keys.due(stream.partition, service), str(stream))
        )


async def test_a_turn_is_announced_only_when_play_comes_from_somebody_else(table):
    await table.start(ANNA, BEN, ANNA, BOT)
    await table.play(0, SETTLING, 0, 2, SETTLING, 1, 1, 3, 1)

    assert await table.heard("anna") == [("your_turn", 1)]
    assert await table.heard("ben") == [("your_turn", 7), ("your_turn", 10)]
    assert await table.wake_ups() == 3
    assert not await table.is_due()


@pytest.mark.parametrize("seat", [ANNA, BOT], ids=["one player", "bots"])
async def test_a_game_with_nobody_to_tell_costs_no_write(table, seat):
    await table.start(seat, seat)
    await table.play(1, SETTLING, 0, OVER)

    assert not any(entry.tidings for entry in await table.log.entries(GAME.id))
    assert await table.store.redis.keys(f"{table.store.keys.prefix}:*{NOTICES}") == []


async def test_the_history_that_a_game_is_created_with_is_not_announced(table):
    await table.start(ANNA, BEN, turns=[0, 1] * MAX_PAGE_SIZE + [0])

    assert await table.heard("anna") == [("your_turn", 2 * MAX_PAGE_SIZE + 1)]
    assert await table.heard("ben") == []


async def test_the_end_of_a_pause_is_a_turn(table):
    await table.start(ANNA, BEN)
    await table.note(paused={})
    await table.note(resumed={})

    assert await table.heard("anna") == [("your_turn", 1), ("your_turn", 3)]


async def test_the_end_is_notified_once_even_to_a_player_whose_seat_a_bot_has_taken(table):
    await table.start(ANNA, BEN)
    await table.note(seat_changed={"seat": 1, "holder": BOT, "reason": log_pb2.SEAT_CHANGE_TIMED_OUT})
    await table.play(1, OVER)
    await table.note(embargo_lifted={})

    assert await table.heard("ben") == [("finished", 4)]


@pytest.mark.parametrize("appends", range(3))
async def test_a_service_that_dies_half_way_loses_and_doubles_nothing(table, appends):
    class Dying(Feeds):
        left = appends

        async def append(self, player, notices):
            if self.left:
                await super().append(player, notices)
                self.left -= 1
            if not self.left:
                raise SystemError

    await table.start(ANNA, BEN)
    await table.play(1, 0)
    with pytest.raises(SystemError):
        await table.notify(Dying(table.store))
    assert await table.is_due()
    await table.play(1, OVER)

    assert await table.heard("anna") == [("your_turn", 1), ("your_turn", 3), ("finished", 5)]
    assert await table.heard("ben") == [("your_turn", 2), ("your_turn", 4), ("finished", 5)]


async def test_replicas_that_race_with_each_other_and_with_play_tell_everything_once(table):
    await table.start(ANNA, BEN)
    waking = []
    for turn in [1, 0] * 20:
        await table.play(turn)
        waking += [asyncio.create_task(table.notify()) for _ in range(2)]
    await asyncio.gather(*waking)

    assert not await table.is_due()
    assert await table.heard("ben") == [("your_turn", version) for version in range(2, 41, 2)]


async def test_a_feed_keeps_its_newest_notices_and_counts_those_that_a_reader_missed(table):
    await table.feeds.append(
        "anna", [Notice(game="g", game_version=n) for n in range(1, MAX_FEED_LENGTH + 21)]
    )

    assert len(await table.feeds.read("anna")) == MAX_FEED_LENGTH
    assert [(each.version, each.missed) for each in await table.feeds.read("anna", 5, 2)] == [
        (21, 15),
        (22, 0),
    ]
    assert [(each.version, each.missed) for each in await table.feeds.read("anna", 20, 1)] == [(21, 0)]


async def test_deliveries_are_scheduled_only_for_a_player_with_a_subscription(table):
    await table.store.redis.hset(table.store.keys.subscription("ben"), "webhook", "")
    await table.start(ANNA, BEN)
    await table.play(1)
    await table.notify()

    assert not await table.is_due(feed_stream("anna"), DELIVERIES)
    assert await table.is_due(feed_stream("ben"), DELIVERIES)
    assert await table.wake_ups(feed_stream("ben"), DELIVERIES) == 1


async def test_an_erased_feed_stays_empty_while_its_game_goes_on(table):
    await table.start(ANNA, BEN)
    assert await table.heard("anna")
    await table.feeds.erase("anna")
    await table.play(1, 0)

    assert await table.heard("anna") == []
    assert await table.heard("ben") == [("your_turn", 2)]
