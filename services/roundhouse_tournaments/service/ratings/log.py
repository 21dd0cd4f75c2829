"""The ratings repository. Each title has a stream of its rated games, and nothing else is stored."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import EMPTY_HEAD, EventStore, Head, VersionConflict
from roundhouse_kernel.titles import registry
from roundhouse_proto.ratings.v1.ratings_pb2 import Finisher, GameRated
from roundhouse_tournaments.rules.ratings.table import MIN_RATED_PLAYERS, RatingTable
from roundhouse_tournaments.rules.regulations import rfc3339


class Ratings:
    def __init__(self, store: EventStore) -> None:
        self.store = store
        self._known: dict[str, tuple[Head, RatingTable]] = {}
        self._lock = asyncio.Lock()

    async def rate(
        self, game: str, title: str, places: Iterable[tuple[str | None, int]], finished_at: float
    ) -> None:
        """Rate the players against each other, ignoring bots (None).

        Rating a game again with other places corrects it. With fewer than two players it counts for nothing,
        but keeps its position in the order for a later correction.
        """
        given = [Finisher(player=player, place=place) for player, place in places if player]
        if len({finisher.player for finisher in given}) < max(MIN_RATED_PLAYERS, len(given)):
            given = []
        while True:
            head, table = await self._caught_up(title)
            finishers = table.as_first_named(game, given)
            rated = table.games.get(game, GameRated(finished_at=rfc3339(finished_at)))
            if list(rated.finishers) == finishers:
                return
            with suppress(VersionConflict):
                entry = GameRated(game=game, finishers=finishers, finished_at=rated.finished_at)
                await self.store.append(_stream(title), [entry], after=head)
                return

    async def merge(self, guest: str, account: str) -> None:
        """Move a guest's rated games to the account that they were merged into. Idempotent."""
        entry = GameRated(merged_guest=guest, merged_into=account)
        for title in registry():
            while True:
                head, table = await self._caught_up(title)
                if guest not in table.players or table.current_id(guest) == account:
                    break
                with suppress(VersionConflict):
                    await self.store.append(_stream(title), [entry], after=head)

    async def table(self, title: str) -> RatingTable:
        return (await self._caught_up(title))[1]

    async def _caught_up(self, title: str) -> tuple[Head, RatingTable]:
        """The table is too large to copy for each game, so it is updated in place under a lock."""
        async with self._lock:
            head, table = self._known.get(title, (EMPTY_HEAD, RatingTable()))
            entries = await self.store.read(_stream(title), after=max(0, head.version - 1))
            if head != EMPTY_HEAD and entries and entries[0].head == head:
                entries = entries[1:]
            elif head != EMPTY_HEAD:
                head, table, entries = EMPTY_HEAD, RatingTable(), await self.store.read(_stream(title))
            table.add(GameRated.FromString(body) for _, body in entries)
            if entries:
                head = entries[-1].head
                self._known[title] = head, table
            return head, table


def _stream(title: str) -> Stream:
    return Stream("ratings", title)
