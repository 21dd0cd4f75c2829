"""The games that have a tombstone but no copy in the archive, as after its file was deleted."""

from collections.abc import AsyncIterator
from typing import Any

from roundhouse_eventstore.archive.transfers import Transfers
from roundhouse_eventstore.backend import SCAN_COUNT, RedisBackend
from roundhouse_eventstore.keys import GAME, PARTITIONS, Stream

# KEYS: the tombstones, the lost games and the accepted losses.
# ARGV: a game, its edition in the archive, and its tombstone as the caller saw it.
_UPDATE_LOSS = """
local tombstone = tonumber(redis.call('HGET', KEYS[1], ARGV[1]) or 0)
if tombstone <= tonumber(ARGV[2]) then
  redis.call('HDEL', KEYS[2], ARGV[1])
  redis.call('HDEL', KEYS[3], ARGV[1])
elseif tombstone == tonumber(ARGV[3]) and redis.call('HEXISTS', KEYS[3], ARGV[1]) == 0 then
  redis.call('HSET', KEYS[2], ARGV[1], tombstone)
end
"""
# Takes the same keys and the first two values. An older copy in the archive becomes the game.
_ACCEPT = """
local tombstone = redis.call('HGET', KEYS[2], ARGV[1])
if not tombstone then return end
redis.call('HDEL', KEYS[2], ARGV[1])
if ARGV[2] == '0' then redis.call('HSET', KEYS[3], ARGV[1], tombstone)
elseif redis.call('HGET', KEYS[1], ARGV[1]) == tombstone then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
end
"""


class LostGames:
    """Call these methods inside `translate_redis_errors`."""

    def __init__(self, backend: RedisBackend, transfers: Transfers) -> None:
        self._backend = backend
        self._transfers = transfers
        self._redis: Any = backend.redis
        self._keys = backend.keys

    async def count(self) -> int:
        """The number of lost games at the last audit, without the accepted losses."""
        keys = (self._keys.lost(partition)[0] for partition in range(PARTITIONS))
        return await self._backend.total_length("HLEN", keys)

    async def games(self, *, accepted: bool = True) -> AsyncIterator[tuple[int, str, int]]:
        """Each lost game's partition, id and tombstone."""
        for partition in range(PARTITIONS):
            for key in self._keys.lost(partition)[: 1 + accepted]:
                async for game, tombstone in self._redis.hscan_iter(key, count=SCAN_COUNT):
                    yield partition, game.decode(), int(tombstone)

    async def is_accepted(self, game: str) -> bool:
        return bool(await self._redis.hget(self._keys.lost(Stream(GAME, game).partition)[1], game))

    async def audit(self) -> int:
        """Compares every tombstone with the archive, records losses and recoveries, and returns `count`."""
        known = {game async for _, game, _ in self.games()}
        for partition in range(PARTITIONS):
            async for page in self._backend.scan_pages("hscan", self._keys.tombstones(partition)):
                tombstones = {game.decode(): int(tombstone) for game, tombstone in page.items()}
                # The archive is read second, as it commits a game before Redis gets the tombstone.
                editions = await self._transfers.archive.editions_of(list(tombstones))
                for game, tombstone in tombstones.items():
                    if (editions.get(game, 0) < tombstone) != (game in known):
                        await self._run(_UPDATE_LOSS, partition, game, editions.get(game, 0), tombstone)
        return await self.count()

    async def accept(self) -> int:
        """Stops reporting the games that are lost now, and returns their number. Reading one still fails."""
        count = await self.audit()
        async for partition, game, _ in self.games(accepted=False):
            await self._run(_ACCEPT, partition, game, await self._transfers.archive.edition(game))
        return count

    async def restore_tombstones(self) -> None:
        """Recreates lost games' tombstones after a restore, so that their ids are not reported as unknown."""
        async for _, game, tombstone in self.games():
            await self._transfers.put_tombstone(game, tombstone)

    async def _run(self, script: str, partition: int, *values: object) -> None:
        keys = self._keys.tombstones(partition), *self._keys.lost(partition)
        await self._redis.eval(script, 3, *keys, *values)


def loss_report(count: int) -> str:
    """What to tell the operator about this many lost games."""
    return (
        f"The archive has lost {count:,} finished game{'s' * (count != 1)}, or ROUNDHOUSE_ARCHIVE_URL names "
        "the wrong one. Each answers `archive_incomplete`, and lists say that they are incomplete. Get them "
        "back with `roundhouse restore --lost-games BACKUP`, or give them up with `roundhouse accept-loss`."
    )
