"""Helpers for the tests of the event store and the runtime."""

import asyncio
import subprocess
from contextlib import asynccontextmanager

from google.protobuf.wrappers_pb2 import StringValue

from roundhouse_eventstore.games.log import game_stream
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.inbox import Inbox
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_proto.log.v1.log_pb2 import Batch, Entry, GameCreated, Seat, Turn
from tests.support.waiting import eventually

PATIENCE = 30
CHAT = Stream("chat", "one")
GAME = game_stream("g")


def lines(*texts):
    return [StringValue(value=text) for text in texts]


def texts(entries):
    return [StringValue.FromString(entry.body).value for entry in entries]


def receipt(text, owner="anna", key="key"):
    return Receipt.of(owner, key, StringValue(value=text))


class Map:
    """The map service's inbox, which records the streams that it is given."""

    def __init__(self, store):
        self.woken = []
        self.inbox = store.keys.inbox(GAME.partition, "map")
        self.due = store.keys.due(GAME.partition, "map")
        self.run = Inbox(store, "map", self._wake).run

    async def _wake(self, stream):
        self.woken.append(stream)


async def hand_over(log):
    await log.create("g", created("anna"), [batch(service="map")])


def created(*seats, creator="anna", seed=b"s" * 32, title="relay"):
    """A seat is a player's id, or `bot:NAME`."""
    seats = [Seat(bot=seat[4:]) if seat.startswith("bot:") else Seat(player=seat) for seat in seats]
    return GameCreated(title=title, title_service="operations", seats=seats, creator=creator, seed=seed)


def batch(seat=None, service="market", aside=False):
    """With no seat, the game settles."""
    return Batch(turn=Turn(step="any", seats=[] if seat is None else [seat], services=[service]), aside=aside)


async def add(log, game, batch):
    return await log.append(await log.record(game), [Entry(batch=batch)])


@asynccontextmanager
async def running(coroutine):
    task = asyncio.create_task(coroutine)
    try:
        yield task
    finally:
        task.cancel()
        await asyncio.wait([task])


class MortalRedis:
    """A Redis of one test's own, to be killed and started again."""

    def __init__(self, store):
        self.url = store.url
        self._store = store

    def start(self):
        (program,) = self._store.programs
        self._process = subprocess.Popen(program.command, cwd=program.folder, stdout=subprocess.DEVNULL)
        eventually(lambda: self._store.trouble() is None)

    def kill(self):
        self._process.kill()
        self._process.wait()
