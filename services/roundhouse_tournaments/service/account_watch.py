"""Bringing bans, deletions and guests' sign-ins to tournaments and ratings."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.keys import account_stream
from roundhouse_kernel.errors import NotFound
from roundhouse_proto.lobby.v1.directory_pb2 import FindBarredRequest
from roundhouse_proto.lobby.v1.directory_pb2_grpc import DirectoryServiceStub
from roundhouse_runtime.rpc import Channels, call
from roundhouse_tournaments.rules import accounts
from roundhouse_tournaments.service.entry_index import EntryIndex
from roundhouse_tournaments.service.log import TournamentLog
from roundhouse_tournaments.service.players import NAMES_A_CALL
from roundhouse_tournaments.service.ratings.log import Ratings


class AccountWatch:
    def __init__(self, log: TournamentLog, channels: Channels, ratings: Ratings) -> None:
        self._ratings = ratings
        self._log = log
        self._index = EntryIndex(log.store)
        self._directory = DirectoryServiceStub(channels["lobby"])

    async def account_changed(self, player: str) -> None:
        store, stream = self._log.store, account_stream(player)
        head = await store.head(stream)
        news = await self._news([player])
        for guest, account in news.merged_into.items():
            await self._ratings.merge(guest, account)
        for tournament in await self._index.tournaments_of(player):
            with suppress(NotFound):
                await self._log.change(tournament, partial(accounts.hear, news=news))
        await store.dismiss(stream, head.version, TOURNAMENTS)

    async def check_newcomers(self, tournament: str) -> None:
        """Players are indexed first and checked second, so that no change to an account falls in between."""
        players = await self._log.read(tournament, lambda state: state.players[:])
        if new := await self._index.add(tournament, players):
            await self.check(tournament, new)
            await self._index.advance(tournament, players)

    async def check(self, tournament: str, players: Sequence[str]) -> None:
        for first in range(0, len(players), NAMES_A_CALL):
            news = await self._news(players[first : first + NAMES_A_CALL])
            await self._log.change(tournament, partial(accounts.hear, news=news))

    async def _news(self, players: Sequence[str]) -> accounts.AccountNews:
        found = await call(self._directory.FindBarred, FindBarredRequest(players=players))
        return accounts.AccountNews(players, set(found.players), dict(found.merged_into))
