"""Applies bans, deletions and guest merges to tournaments and ratings."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.keys import account_stream
from roundhouse_kernel.errors import NotFound
from roundhouse_tournaments.rules import accounts
from roundhouse_tournaments.service.entry_index import EntryIndex
from roundhouse_tournaments.service.log import TournamentLog
from roundhouse_tournaments.service.players import PLAYERS_PER_CALL, PlayerDirectory
from roundhouse_tournaments.service.ratings.log import Ratings


class AccountSync:
    def __init__(self, log: TournamentLog, directory: PlayerDirectory, ratings: Ratings) -> None:
        self._ratings = ratings
        self._log = log
        self._index = EntryIndex(log.store)
        self._directory = directory

    async def account_changed(self, player: str) -> None:
        store, stream = self._log.store, account_stream(player)
        head = await store.head(stream)
        statuses = await self._directory.statuses([player])
        for guest, account in statuses.merged_into.items():
            await self._ratings.merge(guest, account)
        for tournament in await self._index.tournaments_of(player):
            with suppress(NotFound):
                await self._log.change(tournament, partial(accounts.record_changes, statuses=statuses))
        await store.dismiss(stream, head.version, TOURNAMENTS)

    async def check_newcomers(self, tournament: str) -> None:
        """Index new players before checking their accounts, so that no change is missed in between."""
        players = await self._log.read(tournament, lambda state: state.players[:])
        if new := await self._index.add(tournament, players):
            await self.check(tournament, new)
            await self._index.advance(tournament, players)

    async def check(self, tournament: str, players: Sequence[str]) -> None:
        for first in range(0, len(players), PLAYERS_PER_CALL):
            statuses = await self._directory.statuses(players[first : first + PLAYERS_PER_CALL])
            await self._log.change(tournament, partial(accounts.record_changes, statuses=statuses))
