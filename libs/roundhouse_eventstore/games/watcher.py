"""Waiting for streams to grow, with one Redis reader for all of a process's listeners."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Self, TypeVar
from weakref import WeakValueDictionary

from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.record import Record
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import Head, reaching_redis
from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.tasks import stop

K = TypeVar("K")
T = TypeVar("T")

RETRY_SECONDS = 0.2
PING_SECONDS = 0.5
QUIET_SECONDS = 2.0
"""Silence after a ping means a connection that died without a word."""


class _Spell(asyncio.Event):
    """The time between two changes of a stream, set at its end. Its listeners share one read of the log."""

    def __init__(self) -> None:
        super().__init__()
        self._reads: dict[object, asyncio.Task[Any]] = {}

    async def shared(self, read: Callable[[K], Awaitable[T]], key: K) -> T | None:
        """None, after a pause, during an outage."""
        task = self._reads.get(read)
        if task is None:
            task = self._reads[read] = asyncio.create_task(_attempt(read, key))
            # Its listeners may all have left by the time that it fails.
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
        found: T | None = await asyncio.shield(task)
        return found


class Watcher:
    """Use as `async with Watcher(log) as watcher`, and bound any wait with `asyncio.timeout`.

    A notice is only a wake-up: listeners learn everything from the log, and all look again after an outage.
    """

    def __init__(self, log: GameLog, hear: Callable[[bytes], None] | None = None) -> None:
        """`hear` is given the name of every stream that grows, except during an outage."""
        self._log = log
        self._hear = hear
        self._spells: WeakValueDictionary[bytes, _Spell] = WeakValueDictionary()

    async def __aenter__(self) -> Self:
        self._reader = asyncio.create_task(self._listen())
        return self

    async def __aexit__(self, *_: object) -> None:
        await stop(self._reader)

    def next_change(self, stream: Stream) -> asyncio.Event:
        """Is set once the stream may have grown since this call. Take it before reading the stream.

        Notices come in the order of the appends, so it is set before any later append wakes a listener.
        """
        return self._spell(str(stream).encode())

    async def past(self, stream: Stream, version: int) -> Head:
        """The head of a stream of any kind, once it is past this version. It need not exist yet."""
        return await self._until(stream, self._log.store.head, stream, lambda head: head.version > version)

    async def beyond(self, game: str, version: int) -> Record:
        """The game once it is past this version. Raises NotFound, and waits out an outage."""
        return await self._game(game, lambda record: record.version > version)

    async def settled(self, game: str, version: int) -> Record:
        """The game once it has reached this version and no service is next."""
        return await self._game(game, lambda record: record.version >= version and not record.settling)

    async def _game(self, game: str, wanted: Callable[[Record], bool]) -> Record:
        return await self._until(game_stream(game), self._log.record, game, wanted)

    async def _until(
        self, stream: Stream, read: Callable[[K], Awaitable[T]], key: K, wanted: Callable[[T], bool]
    ) -> T:
        name = str(stream).encode()
        while True:
            spell = self._spell(name)
            found = await spell.shared(read, key)
            if found is None:
                self._end(name)
            elif wanted(found):
                return found
            await spell.wait()

    def _spell(self, name: bytes) -> _Spell:
        spell = self._spells.get(name)
        if spell is None:
            spell = self._spells[name] = _Spell()
        return spell

    def _notice(self, name: bytes) -> None:
        self._end(name)
        if self._hear:
            self._hear(name)

    def _end(self, name: bytes) -> None:
        if spell := self._spells.pop(name, None):
            spell.set()

    async def _listen(self) -> None:
        while True:
            with suppress(Unavailable), reaching_redis():
                await self._follow_notices()
            await asyncio.sleep(RETRY_SECONDS)

    async def _follow_notices(self) -> None:
        redis, channel = self._log.store.redis, self._log.store.keys.appended
        async with redis.line_to(channel, QUIET_SECONDS, self._notice) as (line, is_master):
            await line.send(("SUBSCRIBE", channel))
            for name in list(self._spells):
                self._end(name)
            while await is_master():
                with suppress(TimeoutError):
                    async with asyncio.timeout(PING_SECONDS):
                        await line.lost.wait()
                await line.send(("PING",))


async def _attempt(read: Callable[[K], Awaitable[T]], key: K) -> T | None:
    try:
        return await read(key)
    except Unavailable:
        await asyncio.sleep(RETRY_SECONDS)
        return None
