"""An index of each player's tournaments: a projection that is rebuilt if deleted."""

from collections.abc import Sequence
from typing import Any

from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.keys import tournament_stream
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_tournaments.service.log import TournamentLog

REBUILD_CHECK_SECONDS = 5.0


class EntryIndex:
    """A sorted set of `PLAYER TOURNAMENT`, and for each tournament a cursor into its list of players."""

    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._members = store.keys.prefixed("{entries}:by_player")
        self._cursors = store.keys.prefixed("{entries}:cursors")

    async def tournaments_of(self, player: str) -> list[str]:
        with translate_redis_errors():
            found: Any = await self._store.redis.zrangebylex(self._members, f"({player} ", f"({player}!")
        return [member.decode().partition(" ")[2] for member in found]

    async def add(self, tournament: str, players: Sequence[str]) -> Sequence[str]:
        """Index and return the tournament's players who are new since the last `advance`."""
        with translate_redis_errors():
            cursor: Any = await self._store.redis.hget(self._cursors, tournament)
            count = int((cursor or b"0").split()[0])
            # After a failover the cursor may refer to entries that the stream has lost.
            new = players[count:] if cursor == _cursor(players[:count]) else players
            if new:
                await self._store.redis.zadd(self._members, {f"{player} {tournament}": 0 for player in new})
        return new

    async def advance(self, tournament: str, players: Sequence[str]) -> None:
        with translate_redis_errors():
            await self._store.redis.hset(self._cursors, tournament, _cursor(players))

    async def rebuild_missing(self, log: TournamentLog) -> None:
        """Queue each tournament that has no cursor. Processing a tournament indexes it."""
        redis, keys = self._store.redis, self._store.keys
        listed = set(await log.newest_first())
        if await redis.hlen(self._cursors) < len(listed):
            indexed: Any = await redis.hkeys(self._cursors)
            for stream in map(tournament_stream, listed.difference(map(bytes.decode, indexed))):
                await redis.zadd(keys.due(stream.partition, TOURNAMENTS), {str(stream): 0})
                # After a crash a listed tournament may have no stream, so it is queued only once.
                await redis.hsetnx(self._cursors, stream.id, _cursor(()))


def _cursor(players: Sequence[str]) -> bytes:
    return f"{len(players)} {players[-1] if players else ''}".encode()
