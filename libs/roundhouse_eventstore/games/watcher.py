"""Waits for streams to grow, with one Redis subscription for all of a process's listeners."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Self, TypeVar
from weakref import WeakValueDictionary

from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.inbox import repeat
from roundhouse_eventstore.streams.store import Head
from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.tasks import stop

K = TypeVar("K")
T = TypeVar("T")

RETRY_SECONDS = 0.2
PING_SECONDS = 0.5
PING_TIMEOUT_SECONDS = 2.0
"""A connection that leaves a ping unanswered for this long is dead."""


class _Generation(asyncio.Event):
    """The time between two changes of a stream, in which listeners share reads. The next change sets it."""

    def __init__(self) -> None:
        super().__init__()
        self._reads: dict[object, asyncio.Task[Any]] = {}

    async def shared(self, read: Callable[[K], Awaitable[T]], key: K) -> T | None:
        """Runs `read` once for all listeners. During an outage, returns None after a pause."""
        task = self._reads.get(read)
        if task is None:
            task = self._reads[read] = asyncio.create_task(_read_or_pause(read, key))
            # Marks the exception as retrieved, as the listeners may all have left by the time that it fails.
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
        found: T | None = await asyncio.shield(task)
        return found


class Watcher:
    """Use as `async with Watcher(log) as watcher`, and bound any wait with `asyncio.timeout`.

    A pub/sub message is only a hint. Listeners read everything from the log, and read again after an outage.
    """

    def __init__(self, log: GameLog, on_append: Callable[[bytes], None] | None = None) -> None:
        """`on_append` gets the name of every stream that grows, except during an outage."""
        self._log = log
        self._on_append = on_append
        self._generations: WeakValueDictionary[bytes, _Generation] = WeakValueDictionary()
        self._wanted = asyncio.Event()
        """Every append wakes a subscriber, so a process subscribes only once it has a listener."""
        if on_append:
            self._wanted.set()

    async def __aenter__(self) -> Self:
        self._reader = asyncio.create_task(repeat(self._subscribe, RETRY_SECONDS))
        return self

    async def __aexit__(self, *_: object) -> None:
        await stop(self._reader)

    def next_change(self, stream: Stream) -> asyncio.Event:
        """An event that is set once the stream may have grown. Get it before reading the stream.

        Messages arrive in the appends' order, so it is set before any listener learns of a later append.
        """
        return self._generation(str(stream).encode())

    async def past(self, stream: Stream, version: int) -> Head:
        """The head of a stream of any kind, once it is past this version. The stream need not exist yet."""
        return await self._until(stream, self._log.store.head, stream, lambda head: head.version > version)

    async def beyond(self, game: str, version: int) -> GameRecord:
        """The game once it is past this version. Raises NotFound, and waits out an outage."""
        return await self._game(game, lambda record: record.version > version)

    async def settled(self, game: str, version: int) -> GameRecord:
        """The game once it has reached this version and no service is next."""
        return await self._game(game, lambda record: record.version >= version and not record.settling)

    async def _game(self, game: str, wanted: Callable[[GameRecord], bool]) -> GameRecord:
        return await self._until(game_stream(game), self._log.record, game, wanted)

    async def _until(
        self, stream: Stream, read: Callable[[K], Awaitable[T]], key: K, wanted: Callable[[T], bool]
    ) -> T:
        name = str(stream).encode()
        while True:
            generation = self._generation(name)
            found = await generation.shared(read, key)
            if found is None:
                self._end(name)
            elif wanted(found):
                return found
            await generation.wait()

    def _generation(self, name: bytes) -> _Generation:
        generation = self._generations.get(name)
        if generation is None:
            generation = self._generations[name] = _Generation()
            self._wanted.set()
        return generation

    def _on_message(self, name: bytes) -> None:
        self._end(name)
        if self._on_append:
            self._on_append(name)

    def _end(self, name: bytes) -> None:
        if generation := self._generations.pop(name, None):
            generation.set()

    async def _subscribe(self) -> None:
        await self._wanted.wait()
        redis, channel = self._log.store.redis, self._log.store.keys.append_channel
        dedicated = redis.dedicated_connection(channel, PING_TIMEOUT_SECONDS, self._on_message)
        async with dedicated as (connection, is_master):
            await connection.send(("SUBSCRIBE", channel))
            for name in list(self._generations):
                self._end(name)
            while await is_master():
                with suppress(TimeoutError):
                    async with asyncio.timeout(PING_SECONDS):
                        await connection.lost.wait()
                await connection.send(("PING",))


async def _read_or_pause(read: Callable[[K], Awaitable[T]], key: K) -> T | None:
    try:
        return await read(key)
    except Unavailable:
        await asyncio.sleep(RETRY_SECONDS)
        return None
