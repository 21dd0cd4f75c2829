"""Games that Redis has let go and the archive lacks, as after its file was deleted or replaced."""

from collections.abc import AsyncIterator
from typing import Any

from roundhouse_eventstore.archive.games import PAGE
from roundhouse_eventstore.archive.transfers import Transfers
from roundhouse_eventstore.backend import RedisBackend
from roundhouse_eventstore.keys import GAME, PARTITIONS, Stream

# KEYS: the marks, the lost games, those whose loss is accepted. ARGV: a game and the archive's edition of it.
_JUDGE = """
local mark = tonumber(redis.call('HGET', KEYS[1], ARGV[1]) or 0)
if mark <= tonumber(ARGV[2]) then
  redis.call('HDEL', KEYS[2], ARGV[1])
  redis.call('HDEL', KEYS[3], ARGV[1])
elseif mark == tonumber(ARGV[3]) and redis.call('HEXISTS', KEYS[3], ARGV[1]) == 0 then
  redis.call('HSET', KEYS[2], ARGV[1], mark)
end
"""
# The same keys and values. An older copy becomes the game.
_ACCEPT = """
local mark = redis.call('HGET', KEYS[2], ARGV[1])
if not mark then return end
redis.call('HDEL', KEYS[2], ARGV[1])
if ARGV[2] == '0' then redis.call('HSET', KEYS[3], ARGV[1], mark)
elseif redis.call('HGET', KEYS[1], ARGV[1]) == mark then redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) end
"""


class Losses:
    """Call it inside `reaching_redis`."""

    def __init__(self, backend: RedisBackend, transfers: Transfers) -> None:
        self._transfers = transfers
        self._redis: Any = backend.redis
        self._keys = backend.keys

    async def count(self) -> int:
        """As of the last audit, and without those whose loss was accepted."""
        pipeline = self._redis.pipeline(transaction=False)
        for partition in range(PARTITIONS):
            pipeline.hlen(self._keys.lost(partition)[0])
        return sum(await pipeline.execute())

    async def games(self, *, accepted: bool = True) -> AsyncIterator[tuple[int, str, int]]:
        """Each one's partition, id and mark."""
        for partition in range(PARTITIONS):
            for key in self._keys.lost(partition)[: 1 + accepted]:
                async for game, mark in self._redis.hscan_iter(key, count=PAGE):
                    yield partition, game.decode(), int(mark)

    async def is_accepted(self, game: str) -> bool:
        return bool(await self._redis.hget(self._keys.lost(Stream(GAME, game).partition)[1], game))

    async def audit(self) -> int:
        """Compare every mark with the archive, note what is lost or found again, and give `count`."""
        noted = {game async for _, game, _ in self.games()}
        for partition in range(PARTITIONS):
            async for marks in self._marks(partition):
                # The archive is read second, as it commits a game before Redis gets the mark.
                held = await self._transfers.archive.editions_of(list(marks))
                for game, mark in marks.items():
                    if (held.get(game, 0) < mark) != (game in noted):
                        await self._run(_JUDGE, partition, game, held.get(game, 0), mark)
        return await self.count()

    async def accept(self) -> int:
        """Stop reporting the games that are lost now, and give their number. Each still answers as lost."""
        count = await self.audit()
        async for partition, game, _ in self.games(accepted=False):
            await self._run(_ACCEPT, partition, game, await self._transfers.archive.edition(game))
        return count

    async def mark(self) -> None:
        """After a restore, give lost games their marks again, so that they are not taken for unknown ids."""
        async for _, game, mark in self.games():
            await self._transfers.mark(game, mark)

    async def _marks(self, partition: int) -> AsyncIterator[dict[str, int]]:
        cursor = 0
        while True:
            cursor, found = await self._redis.hscan(self._keys.archived(partition), cursor, count=PAGE)
            if found:
                yield {game.decode(): int(mark) for game, mark in found.items()}
            if not cursor:
                return

    async def _run(self, script: str, partition: int, *values: object) -> None:
        await self._redis.eval(
            script, 3, self._keys.archived(partition), *self._keys.lost(partition), *values
        )


def report(count: int) -> str:
    """For an operator."""
    return (
        f"The archive has lost {count:,} finished game{'s' * (count != 1)}, or ROUNDHOUSE_ARCHIVE_URL names "
        "the wrong one. Each answers `archive_incomplete`, and lists say that they are incomplete. Get them "
        "back with `roundhouse restore --lost-games BACKUP`, or give them up with `roundhouse accept-loss`."
    )
