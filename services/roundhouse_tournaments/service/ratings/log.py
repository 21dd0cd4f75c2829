"""Ratings. Each title has a stream of its rated games, and nothing else is stored."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime

from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import EMPTY, Behind, Head, Store
from roundhouse_kernel.title_services import TITLE_SERVICES
from roundhouse_proto.ratings.v1.ratings_pb2 import Finisher, GameRated
from roundhouse_tournaments.rules.ratings.table import Ladder


class Ratings:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._known: dict[str, tuple[Head, Ladder]] = {}
        self._reading = asyncio.Lock()

    async def rate(
        self, game: str, title: str, places: Iterable[tuple[str | None, int]], finished_at: datetime
    ) -> None:
        """Players are rated against each other, and bots (None) not at all.

        Other places correct the game. With fewer than two players it counts for nothing, but keeps its
        position in the order for a later correction.
        """
        given = [Finisher(player=player, place=place) for player, place in places if player]
        if len({finisher.player for finisher in given}) < max(2, len(given)):
            given = []
        when = finished_at.astimezone(UTC).isoformat(timespec="seconds")
        while True:
            head, ladder = await self._caught_up(title)
            finishers = ladder.as_first_named(game, given)
            rated = ladder.games.get(game, GameRated(finished_at=when))
            if list(rated.finishers) == finishers:
                return
            with suppress(Behind):
                entry = GameRated(game=game, finishers=finishers, finished_at=rated.finished_at)
                await self.store.append(_stream(title), [entry], after=head)
                return

    async def merge(self, guest: str, account: str) -> None:
        """Gives a guest's rated games to the account that they signed in to. Safe to repeat."""
        entry = GameRated(merged_guest=guest, merged_into=account)
        for title in TITLE_SERVICES:
            while True:
                head, ladder = await self._caught_up(title)
                if guest not in ladder.players or ladder.current_id(guest) == account:
                    break
                with suppress(Behind):
                    await self.store.append(_stream(title), [entry], after=head)

    async def ladder(self, title: str) -> Ladder:
        return (await self._caught_up(title))[1]

    async def _caught_up(self, title: str) -> tuple[Head, Ladder]:
        """A ladder is too large to copy for each game, so it grows in place, one reader at a time."""
        async with self._reading:
            head, ladder = self._known.get(title, (EMPTY, Ladder()))
            entries = await self.store.read(_stream(title), after=max(0, head.version - 1))
            if head != EMPTY and entries and entries[0].head == head:
                entries = entries[1:]
            elif head != EMPTY:
                head, ladder, entries = EMPTY, Ladder(), await self.store.read(_stream(title))
            ladder.add(GameRated.FromString(body) for _, body in entries)
            if entries:
                head = entries[-1].head
                self._known[title] = head, ladder
            return head, ladder


def _stream(title: str) -> Stream:
    return Stream("ratings", title)
