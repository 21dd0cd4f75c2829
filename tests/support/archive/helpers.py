"""The parts that handle a game that is over, called by hand so that a test chooses their order."""

import sqlite3
from contextlib import closing

import psycopg

from roundhouse_eventstore.feeds import Feeds
from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.keys import chat_stream, programme_stream, seat_names_stream, streams_of
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_lobby.service.archiver import Archiver
from roundhouse_lobby.service.index import GameIndex
from roundhouse_notices.service.fan_out import FanOut
from roundhouse_proto.lobby.v1.account_pb2 import ChatEntry, SeatsNamed
from roundhouse_proto.log.v1.log_pb2 import Batch, Entry, Turn
from roundhouse_proto.rail.v1.programmes_pb2 import ProgrammeEntry
from tests.support.eventstore.helpers import add, batch, created

RECEIPT = Receipt("key", "request")
END = Batch(turn=Turn(step="finished"))


class Site:
    def __init__(self, store):
        self.store, self.archive = store, store.archive
        self.log = GameLog(store)
        self.archiver = Archiver(self.log, after_seconds=0)
        self.index, self.feeds = GameIndex(self.log), Feeds(store)
        self.fan_out = FanOut(self.log, self.feeds)

    async def start(self, game, **facts):
        """Anna and Ben's game, with one of everything that a game may have."""
        creation = created("anna", "ben")
        creation.MergeFrom(type(creation)(**facts))
        await self.log.create(game, creation, [batch(0)], RECEIPT)
        await add(self.log, game, batch(1))
        await self.say(game, "good luck", RECEIPT)
        await self.store.append(seat_names_stream(game), [SeatsNamed(names=["A", "B"])])
        await self.store.append(programme_stream(game, 1), [ProgrammeEntry(player="ben")], receipt=RECEIPT)

    async def finish(self, game, **facts):
        await self.start(game, **facts)
        await add(self.log, game, END)
        await self.catch_up(game)

    async def archived(self, game):
        await self.finish(game)
        assert await self.archiver.archive_if_due(game)

    async def catch_up(self, game):
        await self.index.update(game_stream(game))
        await self.fan_out.notify(game_stream(game))

    async def happen(self, game, **event):
        return await self.log.append(await self.log.record(game), [Entry(platform_events=[event])])

    async def say(self, game, text, receipt=None):
        chat = chat_stream(game)
        line = ChatEntry(player="anna", text=text)
        return await self.store.append(chat, [line], after=await self.store.head(chat), receipt=receipt)

    async def chat(self, game):
        return [ChatEntry.FromString(body).text for _, body in await self.store.read(chat_stream(game))]

    async def everything(self, game):
        """The answer to every kind of read."""
        store = self.store
        return [
            (
                await store.read(stream),
                await store.read(stream, after=1, count=1),
                await store.read(stream, after=99),
                await store.head(stream),
                await store.last(stream),
                await store.version_of_receipt(stream, RECEIPT),
                await store.version_of_receipt(stream, Receipt("unused", "request")),
            )
            for stream in streams_of(game, 2)
        ]

    async def in_redis(self, game):
        return bool(await self.store.redis.exists(self.store.keys.entries(game_stream(game))))

    async def traces(self, game):
        """The keys that mention the game, apart from feeds and from inboxes, which nobody reads here."""
        redis, found = self.store.redis, set()
        async for key in redis.scan_iter(f"{self.store.keys.prefix}:*", count=10_000):
            read = {b"hash": redis.hgetall, b"zset": lambda key: redis.zrange(key, 0, -1)}.get(
                await redis.type(key)
            )
            if game in str(key) or (read and game in str(await read(key))):
                found.add(key.decode().partition("}:")[2])
        return found


def run_sql(url, statement):
    lite = url.startswith("sqlite")
    with closing(
        sqlite3.connect(url.removeprefix("sqlite:///")) if lite else psycopg.connect(url)
    ) as database:
        database.execute(statement)
        database.commit()
