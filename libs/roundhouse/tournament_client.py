"""Tournaments and ratings from Python."""

import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from roundhouse.client import Client
from roundhouse_proto.api.v1 import ratings_pb2
from roundhouse_proto.api.v1 import tournaments_pb2 as api
from roundhouse_proto.ratings.v1.ratings_pb2 import History, Leaderboard
from roundhouse_proto.tournaments.v1.tournament_pb2 import (
    AuditEntry,
    Command,
    Entrant,
    Regulations,
    Table,
    Tournament,
)

__all__ = ["TournamentClient"]

MOST_NEWCOMERS = 500
PAGE = 1000


class _Page(Protocol):
    has_more: bool


P = TypeVar("P", bound=_Page)
T = TypeVar("T")


class TournamentClient(Client):
    """A `Client` that also organises and enters tournaments. Lists come whole, not in pages."""

    def create_tournament(self, regulations: Regulations) -> Tournament:
        request = api.CreateTournamentRequest(regulations=regulations, idempotency_key=uuid.uuid4().hex)
        return self._call(request, api.CreateTournamentResponse).tournament

    def tournaments(self) -> Iterator[Tournament]:
        """Newest first."""

        def page(after: int) -> api.ListTournamentsResponse:
            return self._call(api.ListTournamentsRequest(after=after), api.ListTournamentsResponse)

        return _paged(page, lambda page: page.tournaments)

    def tournament(self, tournament: str) -> Tournament:
        return self._call(api.GetTournamentRequest(id=tournament), api.GetTournamentResponse).tournament

    def enter(self, tournament: str) -> Entrant:
        return self._call(api.EnterTournamentRequest(id=tournament), api.EnterTournamentResponse).entrant

    def check_in(self, tournament: str, entrant: str = "") -> Entrant:
        return self._call(api.CheckInRequest(id=tournament, entrant=entrant), api.CheckInResponse).entrant

    def withdraw(self, tournament: str) -> Entrant:
        return self._call(api.WithdrawRequest(id=tournament), api.WithdrawResponse).entrant

    def add_entrants(self, tournament: str, newcomers: Sequence[api.Newcomer]) -> Iterator[api.Admission]:
        """Enters them in batches as it is read, so a refusal loses no token of an earlier batch."""
        for at in range(0, len(newcomers), MOST_NEWCOMERS):
            batch = newcomers[at : at + MOST_NEWCOMERS]
            request = api.AddEntrantsRequest(id=tournament, entrants=batch, idempotency_key=uuid.uuid4().hex)
            yield from self._call(request, api.AddEntrantsResponse).entrants

    def entrants(self, tournament: str) -> list[Entrant]:
        def page(after: int) -> api.ListEntrantsResponse:
            request = api.ListEntrantsRequest(id=tournament, after=after, limit=PAGE)
            return self._call(request, api.ListEntrantsResponse)

        return list(_paged(page, lambda page: page.entrants))

    def tables(self, tournament: str, round: int) -> list[Table]:
        def page(after: int) -> api.ListTablesResponse:
            request = api.ListTablesRequest(id=tournament, round=round, after=after, limit=PAGE)
            return self._call(request, api.ListTablesResponse)

        return list(_paged(page, lambda page: page.tables))

    def standings(self, tournament: str) -> api.GetStandingsResponse:
        whole = api.GetStandingsResponse(has_more=True)
        while whole.has_more:
            request = api.GetStandingsRequest(id=tournament, after=len(whole.standings), limit=PAGE)
            page = self._call(request, api.GetStandingsResponse)
            whole.standings.extend(page.standings)
            whole.has_more, whole.tie_breaks[:] = page.has_more, page.tie_breaks
        return whole

    def standings_csv(self, tournament: str) -> bytes:
        return self._call(api.ExportStandingsRequest(id=tournament), api.ExportStandingsResponse).file

    def command(self, tournament: str, command: Command) -> AuditEntry:
        request = api.GiveCommandRequest(id=tournament, command=command, idempotency_key=uuid.uuid4().hex)
        return self._call(request, api.GiveCommandResponse).entry

    def audit(self, tournament: str) -> list[AuditEntry]:
        def page(after: int) -> api.ListCommandsResponse:
            request = api.ListCommandsRequest(id=tournament, after=after, limit=PAGE)
            return self._call(request, api.ListCommandsResponse)

        return list(_paged(page, lambda page: page.commands))

    def leaderboard(self, title: str, after: int = 0, limit: int = 100) -> Leaderboard:
        request = ratings_pb2.GetLeaderboardRequest(title=title, after=after, limit=limit)
        return self._call(request, ratings_pb2.GetLeaderboardResponse).leaderboard

    def rating_history(self, title: str, player: str, after: int = 0, limit: int = 100) -> History:
        request = ratings_pb2.GetRatingHistoryRequest(title=title, player=player, after=after, limit=limit)
        return self._call(request, ratings_pb2.GetRatingHistoryResponse).history


def _paged(fetch: Callable[[int], P], items: Callable[[P], Iterable[T]]) -> Iterator[T]:
    after, more = 0, True
    while more:
        page = fetch(after)
        found = list(items(page))
        yield from found
        after, more = after + len(found), page.has_more
