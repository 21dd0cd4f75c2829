"""The call that makes a tournament's next season."""

import asyncio
from abc import ABC, abstractmethod
from functools import partial
from typing import Any

from roundhouse_eventstore.keys import tournament_stream
from roundhouse_eventstore.streams.receipts import Receipt, new_id
from roundhouse_proto.api.v1 import tournaments_pb2 as api
from roundhouse_proto.tournaments.v1.events_pb2 import Created
from roundhouse_proto.tournaments.v1.tournament_pb2 import Regulations
from roundhouse_runtime.rpc import caller_of
from roundhouse_tournaments.rules import seasons
from roundhouse_tournaments.rules.accounts import AccountStatuses
from roundhouse_tournaments.service.players import PLAYERS_PER_CALL
from roundhouse_tournaments.service.queries import TournamentQueries


class SeasonCalls(TournamentQueries, ABC):
    async def CreateNextSeason(
        self, request: api.CreateNextSeasonRequest, context: Any
    ) -> api.CreateNextSeasonResponse:
        """The season and its entrants are stored in one append, so a crash leaves all of it or none."""
        organiser = caller_of(context)
        receipt = Receipt.of(organiser, request.idempotency_key, request)
        season = new_id(receipt)
        if not await self._log.store.version_of_receipt(tournament_stream(season), receipt):
            make = partial(seasons.plan, player=organiser, name=request.name, starts_at=request.starts_at)
            plan = await self._log.read(request.id, make)
            created = await self._validated(plan.regulations, organiser)
            created.earlier_seasons.extend(plan.earlier_seasons)
            accounts = await self._accounts([each.player for each in plan.field if each.player])
            entered = await asyncio.to_thread(seasons.carry_over, created, plan.field, accounts)
            season = await self._log.create(created, receipt, entered)
        return api.CreateNextSeasonResponse(tournament=await self._summary(season, organiser))

    @abstractmethod
    async def _validated(self, given: Regulations, organiser: str) -> Created: ...

    async def _accounts(self, players: list[str]) -> AccountStatuses:
        """A finished tournament records no bans, so they are looked up, for merged guests' accounts too."""
        barred: set[str] = set()
        merged: dict[str, str] = {}
        unchecked = list(players)
        while unchecked:
            found = await self._directory.statuses(unchecked[:PLAYERS_PER_CALL])
            barred.update(found.banned_or_deleted)
            merged.update(found.merged_into)
            unchecked = [*unchecked[PLAYERS_PER_CALL:], *found.merged_into.values()]
        return AccountStatuses(players, barred, merged)
