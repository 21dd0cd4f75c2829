"""Moves games between Redis and the archive.

Redis has either all of a game's streams or only its tombstone, which names the edition that the archive
holds. One script swaps the two, so no writer can mistake an archived stream for a new one.
"""

from collections.abc import Sequence
from typing import Any, Literal

from roundhouse_eventstore.archive.games import Archive, ArchivedGame, ArchivedStream, Row
from roundhouse_eventstore.backend import RedisBackend
from roundhouse_eventstore.formats import require_known
from roundhouse_eventstore.keys import ARCHIVE, GAME, Stream
from roundhouse_kernel.errors import Unavailable

STAY_MS = 60_000
"""How long an unarchived game stays in Redis, so that chat does not move it for each line."""

_TOMBSTONE = "if redis.call('EXISTS', KEYS[1]) == 0 then redis.call('HSETNX', KEYS[2], ARGV[1], ARGV[2]) end"

PendingWork = tuple[str, Stream]
"""A service, and a stream that may be in its due set."""


class Transfers:
    """Call these methods inside `translate_redis_errors`."""

    def __init__(self, backend: RedisBackend, archive: Archive | None) -> None:
        self._backend = backend
        self._archive = archive
        self._keys = backend.keys
        self._copy = backend.load_script("archive/copy.lua")
        self._release = backend.load_script("archive/release.lua")
        self._unarchive = backend.load_script("archive/unarchive.lua")

    @property
    def archive(self) -> Archive:
        if self._archive is None:
            raise Unavailable("archive_not_set", "This game was archived, but the server has no archive set.")
        return self._archive

    async def copy(self, streams: Sequence[Stream], *, durably: bool = False) -> list[ArchivedStream]:
        """Copies a game's streams, even empty ones. Returns an empty list unless the game is in Redis."""
        keys = self._keys_of(streams)
        found = await (self._backend.durably(self._copy, keys, []) if durably else self._copy(keys))
        return [
            ArchivedStream(stream, [row_of(*entry) for entry in entries], _receipts(receipts))
            for stream, (entries, receipts) in zip(streams, found, strict=False)
        ]

    async def release(self, game: ArchivedGame, edition: int, unless_due: Sequence[PendingWork]) -> bool:
        """Deletes a game from Redis, if it still matches this edition and none of that work is due."""
        return await self._run_release(game, "evict", edition, unless_due)

    async def postpone(self, game: ArchivedGame, until: float | None) -> None:
        """Sets the archiver's next reminder, or clears it, unless the game has changed since this copy."""
        await self._run_release(game, "forget" if until is None else "wait", round((until or 0) * 1000), ())

    async def unarchive(self, game: str, edition: int) -> None:
        """Moves the tombstone's edition back into Redis. The archive keeps its copy until it is replaced."""
        own, streams = Stream(GAME, game), (await self.archive.get(game, edition)).streams
        version = next(len(each.entries) for each in streams if each.stream == own)
        values: list[Any] = [game, str(own), edition, version, STAY_MS]
        for _, entries, receipts in streams:
            values += len(entries), len(receipts)
            values += [part for row in entries for part in (row.format, row.id, row.body)]
            values += [part for receipt in receipts.items() for part in receipt]
        await self._unarchive(
            [*self._bookkeeping_keys(own), *self._keys_of([each.stream for each in streams])], values
        )

    async def put_tombstone(self, game: str, edition: int) -> None:
        """Records in Redis that the archive has a game, as after a restore. A game in Redis is left alone."""
        own = Stream(GAME, game)
        keys = self._keys.entries(own), self._keys.tombstones(own.partition)
        await self._backend.redis.eval(_TOMBSTONE, 2, *keys, game, edition)

    async def _run_release(
        self,
        game: ArchivedGame,
        action: Literal["evict", "wait", "forget"],
        value: int,
        work: Sequence[PendingWork],
    ) -> bool:
        own, keys = Stream(GAME, game.id), self._keys
        touched = [
            *self._bookkeeping_keys(own),
            keys.list_index(own.partition),
            keys.list_members(own.partition),
            *self._keys_of([each.stream for each in game.streams]),
            *(keys.due(own.partition, service) for service, _ in work),
        ]
        heads = [each.entries[-1].id if each.entries else b"" for each in game.streams]
        values: list[Any] = [game.id, str(own), action, value, len(heads), *heads]
        return bool(await self._release(touched, [*values, *(str(stream) for _, stream in work)]))

    def _bookkeeping_keys(self, game: Stream) -> list[str]:
        keys, partition = self._keys, game.partition
        return [keys.due(partition, ARCHIVE), keys.tombstones(partition), keys.notified_versions(partition)]

    def _keys_of(self, streams: Sequence[Stream]) -> list[str]:
        return [key for each in streams for key in (self._keys.entries(each), self._keys.receipts(each))]


def row_of(position: bytes, parts: list[bytes]) -> Row:
    """Parses a Redis stream entry as a script returns it."""
    require_known(int(parts[1]))
    return Row(int(position.partition(b"-")[0]), int(parts[1]), parts[3], parts[5])


def _receipts(parts: list[bytes]) -> dict[str, bytes]:
    return {name.decode(): value for name, value in zip(parts[::2], parts[1::2], strict=True)}
