"""Tournaments and ratings. Each list method fetches every page."""

import uuid
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import Any, TypeVar

from roundhouse.client.errors import Refused
from roundhouse.client.session import Session
from roundhouse_proto.api.v1 import ratings_pb2
from roundhouse_proto.api.v1 import tournaments_pb2 as api
from roundhouse_proto.ratings.v1.ratings_pb2 import History, Leaderboard
from roundhouse_proto.tournaments.v1.news_pb2 import Bulletin
from roundhouse_proto.tournaments.v1.tournament_pb2 import (
    AuditEntry,
    Command,
    Entrant,
    Regulations,
    Table,
    Tournament,
)

ENTRANT_BATCH_SIZE = 500
PAGE_SIZE = 1000

Page = TypeVar("Page", api.ListTablesResponse, api.ListGroupsResponse, api.GetStandingsResponse)


class Tournaments(Session):
    async def create_tournament(self, regulations: Regulations) -> Tournament:
        return (await self.call(api.CreateTournamentRequest(regulations=regulations))).tournament

    async def next_season(self, tournament: str, name: str = "", starts_at: str = "") -> Tournament:
        """A new tournament with a finished one's regulations and entrants, after promotion and relegation."""
        request = api.CreateNextSeasonRequest(id=tournament, name=name, starts_at=starts_at)
        return (await self.call(request)).tournament

    async def tournaments(self) -> AsyncGenerator[Tournament, None]:
        """Every tournament, newest first."""
        request = api.ListTournamentsRequest()
        while True:
            page = await self.call(request)
            for tournament in page.tournaments:
                yield tournament
            if not page.has_more:
                return
            request.after += len(page.tournaments)

    async def tournament(self, tournament: str) -> Tournament:
        return (await self.call(api.GetTournamentRequest(id=tournament))).tournament

    async def watch_tournament(self, tournament: str, after: int = 0) -> AsyncGenerator[Bulletin, None]:
        """The tournament's bulletins after this one, past and then live, while the caller reads."""
        request = api.WatchTournamentEventsRequest(id=tournament, after=after)
        async with aclosing(self.stream(request)) as responses:
            async for answer in responses:
                yield answer.bulletin

    async def enter(self, tournament: str) -> Entrant:
        return (await self.call(api.EnterTournamentRequest(id=tournament))).entrant

    async def check_in(self, tournament: str, entrant: str = "") -> Entrant:
        return (await self.call(api.CheckInRequest(id=tournament, entrant=entrant))).entrant

    async def withdraw(self, tournament: str) -> Entrant:
        return (await self.call(api.WithdrawRequest(id=tournament))).entrant

    async def add_entrants(
        self, tournament: str, newcomers: Sequence[api.Newcomer]
    ) -> AsyncGenerator[api.Admission, None]:
        """Adds entrants a batch at a time as the caller iterates, so a refusal loses no earlier tokens.

        A long list of guests waits for the server's limit on new players, whatever the client's patience.
        """
        for at in range(0, len(newcomers), ENTRANT_BATCH_SIZE):
            request = api.AddEntrantsRequest(id=tournament, entrants=newcomers[at : at + ENTRANT_BATCH_SIZE])
            for admission in (await self._add_batch(request)).entrants:
                yield admission

    async def replace_guest_token(self, tournament: str, entrant: str) -> api.Admission:
        """A new token for a guest whom the tournament made. The guest's older tokens stop working."""
        return (await self.call(api.ReplaceGuestTokenRequest(id=tournament, entrant=entrant))).admission

    async def replace_guest_tokens(self, tournament: str) -> AsyncGenerator[api.Admission, None]:
        """New tokens for all the tournament's guests, a batch at a time as the caller iterates."""
        after = 0
        while True:
            page = await self.call(api.ReplaceGuestTokensRequest(id=tournament, after=after))
            for guest in page.guests:
                yield guest
            if not (after := page.next):
                return

    async def rename_guest(self, tournament: str, entrant: str, name: str) -> Entrant:
        return (await self.call(api.RenameGuestRequest(id=tournament, entrant=entrant, name=name))).entrant

    async def preview_sheet(self, request: api.PreviewSheetRequest) -> api.PreviewSheetResponse:
        """Whom a sheet would enter. Once no question is open, give its newcomers to `add_entrants`."""
        return await self.call(request)

    async def entrants(self, tournament: str) -> list[Entrant]:
        return await self._all_pages(api.ListEntrantsRequest(id=tournament, limit=PAGE_SIZE), "entrants")

    async def tables(self, tournament: str, round: int) -> list[Table]:
        return list((await self.round(tournament, round)).tables)

    async def round(self, tournament: str, number: int) -> api.ListTablesResponse:
        """A round's tables, and whether it is a draft, the semifinals or the final."""
        request = api.ListTablesRequest(id=tournament, round=number, limit=PAGE_SIZE)
        return await self._whole(request, await self.call(request), "tables")

    async def groups(self, tournament: str) -> api.ListGroupsResponse:
        """The groups, and how even their schedules are. Before the start, the organiser gets a forecast."""
        request = api.ListGroupsRequest(id=tournament, limit=PAGE_SIZE)
        return await self._whole(request, await self.call(request), "groups")

    async def standings(
        self, tournament: str, division: str = "", group: int = 0
    ) -> api.GetStandingsResponse:
        request = api.GetStandingsRequest(id=tournament, division=division, group=group, limit=PAGE_SIZE)
        return await self._whole(request, await self.call(request), "standings")

    async def standings_csv(self, tournament: str) -> bytes:
        return (await self.call(api.ExportStandingsRequest(id=tournament))).file

    async def command(self, tournament: str, command: Command) -> AuditEntry:
        return (await self.call(api.GiveCommandRequest(id=tournament, command=command))).entry

    async def audit(self, tournament: str) -> list[AuditEntry]:
        return await self._all_pages(api.ListCommandsRequest(id=tournament, limit=PAGE_SIZE), "commands")

    async def leaderboard(self, title: str, after: int = 0, limit: int = 100) -> Leaderboard:
        request = ratings_pb2.GetLeaderboardRequest(title=title, after=after, limit=limit)
        return (await self.call(request)).leaderboard

    async def rating_history(self, title: str, player: str, after: int = 0, limit: int = 100) -> History:
        request = ratings_pb2.GetRatingHistoryRequest(title=title, player=player, after=after, limit=limit)
        return (await self.call(request)).history

    async def _add_batch(self, request: api.AddEntrantsRequest) -> api.AddEntrantsResponse:
        request.idempotency_key = uuid.uuid4().hex
        while True:
            try:
                return await self.call(request)
            except Refused as refused:
                if refused.code != "too_many_new_players":
                    raise
                arguments = {argument.name: argument.number for argument in refused.problem.phrase.arguments}
                await self._transport.sleep(arguments["seconds"])

    async def _whole(self, request: Any, first: Page, field: str) -> Page:
        """Extend the first page's list with those of the other pages."""
        items = getattr(first, field)
        while first.has_more:
            request.after = len(items)
            page: Any = await self.call(request)
            items.extend(getattr(page, field))
            first.has_more = page.has_more
        return first

    async def _all_pages(
        self, request: api.ListEntrantsRequest | api.ListCommandsRequest, field: str
    ) -> list[Any]:
        items: list[Any] = []
        while True:
            page = await self.call(request)
            items += getattr(page, field)
            if not page.has_more:
                return items
            request.after = len(items)
