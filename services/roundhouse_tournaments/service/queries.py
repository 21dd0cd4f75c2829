"""The read-only calls of the tournaments API."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from roundhouse_kernel.errors import NotFound
from roundhouse_proto.api.v1 import tournaments_pb2 as api
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Pairing
from roundhouse_proto.tournaments.v1.tournament_pb2 import Entrant
from roundhouse_runtime.rpc import caller_of
from roundhouse_tournaments.rules import bulletins, entries, groups, lines, ranking, views
from roundhouse_tournaments.rules.divisions import division_of
from roundhouse_tournaments.rules.regulations import require_between
from roundhouse_tournaments.rules.state import Table, Tournament
from roundhouse_tournaments.service.log import TournamentLog
from roundhouse_tournaments.service.players import PlayerDirectory
from roundhouse_tournaments.sheets import standings_csv

T = TypeVar("T")

DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE = 200, 1000
DEFAULT_LIST_SIZE, MAX_LIST_SIZE = 20, 50


class TournamentQueries:
    def __init__(self, log: TournamentLog, directory: PlayerDirectory) -> None:
        self._log = log
        self._directory = directory

    async def ListTournaments(
        self, request: api.ListTournamentsRequest, context: Any
    ) -> api.ListTournamentsResponse:
        tournaments, more = _page(await self._log.newest_first(), request, DEFAULT_LIST_SIZE, MAX_LIST_SIZE)
        page = api.ListTournamentsResponse(has_more=more)
        for tournament in tournaments:
            with suppress(NotFound):
                page.tournaments.append(await self._summary(tournament, caller_of(context)))
        return page

    async def GetTournament(
        self, request: api.GetTournamentRequest, context: Any
    ) -> api.GetTournamentResponse:
        return api.GetTournamentResponse(tournament=await self._summary(request.id, caller_of(context)))

    async def ListEntrants(self, request: api.ListEntrantsRequest, context: Any) -> api.ListEntrantsResponse:
        if wanted := request.name.strip().casefold():
            ids = await self._log.read(request.id, lambda state: list(state.entrants))
            everyone = (await self._named(request.id, ids)).values()
            found, more = _page([each for each in everyone if wanted in each.name.casefold()], request)
            return api.ListEntrantsResponse(entrants=found, has_more=more)

        def query(tournament: Tournament) -> api.ListEntrantsResponse:
            entrants, more = _page(list(tournament.entrants.values()), request)
            return api.ListEntrantsResponse(entrants=entrants, has_more=more)

        page = await self._log.read(request.id, query)
        await self._directory.name(page.entrants)
        return page

    async def ListTables(self, request: api.ListTablesRequest, context: Any) -> api.ListTablesResponse:
        viewer = caller_of(context)

        def query(tournament: Tournament) -> tuple[api.ListTablesResponse, list[list[Entrant]]]:
            if not 1 <= request.round <= len(tournament.rounds):
                return _draft_tables(tournament, request, viewer)
            paired = tournament.rounds[request.round - 1]
            wanted = [table for table in paired.tables if _is_wanted(request, table)]
            tables, more = _page(wanted, request)
            page = api.ListTablesResponse(has_more=more, final=paired.final, semifinal=paired.semifinal)
            page.tables.extend(views.table(tournament, table) for table in tables)
            return page, [views.holders(tournament, table.game) for table in tables]

        page, seated = await self._log.read(request.id, query)
        await self._name_holders(page.tables, seated)
        return page

    async def ListGroups(self, request: api.ListGroupsRequest, context: Any) -> api.ListGroupsResponse:
        viewer = caller_of(context)

        def query(tournament: Tournament) -> api.ListGroupsResponse:
            found, more = _page(groups.schedules(tournament, viewer), request)
            forecast = groups.is_forecast(tournament, viewer)
            described = [groups.described(schedule, forecast) for schedule in found]
            return api.ListGroupsResponse(groups=described, has_more=more, forecast=forecast)

        return await self._log.read(request.id, query)

    async def GetStandings(self, request: api.GetStandingsRequest, context: Any) -> api.GetStandingsResponse:
        def query(tournament: Tournament) -> tuple[api.GetStandingsResponse, list[Entrant]]:
            ranked = ranking.ranking(tournament)
            wanted = [
                line
                for line in ranked.lines
                if request.entrant in ("", line.entrant)
                and request.group in (0, tournament.group_of.get(line.entrant))
                and request.division in ("", division_of(tournament, line.entrant))
            ]
            standings, more = _page(wanted, request)
            page = api.GetStandingsResponse(
                standings=lines.lines(tournament, ranked, standings),
                has_more=more,
                tie_breaks=tournament.regulations.tie_breaks,
            )
            return page, [copy(tournament.entrants[line.entrant]) for line in standings]

        page, entrants = await self._log.read(request.id, query)
        await self._directory.name(entrants)
        for line, entrant in zip(page.standings, entrants, strict=True):
            line.name = entrant.name
        return page

    async def ExportStandings(
        self, request: api.ExportStandingsRequest, context: Any
    ) -> api.ExportStandingsResponse:
        def query(tournament: Tournament) -> tuple[list[Entrant], Callable[..., bytes]]:
            standings = ranking.standings(tournament)
            entrants = [copy(tournament.entrants[line.entrant]) for line in standings]
            return entrants, partial(
                standings_csv,
                standings,
                tie_breaks=ranking.tie_breaks(tournament.regulations),
                withdrawn={entrant.id for entrant in entrants if entrant.withdrawn},
                extra=lines.extra_columns(tournament, standings),
            )

        entrants, write = await self._log.read(request.id, query)
        await self._directory.name(entrants)
        return api.ExportStandingsResponse(file=write(names={each.id: each.name for each in entrants}))

    async def ListCommands(self, request: api.ListCommandsRequest, context: Any) -> api.ListCommandsResponse:
        viewer = caller_of(context)

        def query(tournament: Tournament) -> api.ListCommandsResponse:
            if viewer != tournament.created.organiser and viewer not in tournament.replaced:
                entries.entrant_of(tournament, viewer)
            commands, more = _page(views.audit_trail(tournament, viewer), request)
            trail = [views.audit_entry(tournament, record, viewer) for record in commands]
            return api.ListCommandsResponse(commands=trail, has_more=more)

        page = await self._log.read(request.id, query)
        await self._name_in_trail(request.id, page.commands)
        return page

    async def ListTournamentEvents(
        self, request: api.ListTournamentEventsRequest, context: Any
    ) -> api.ListTournamentEventsResponse:
        found, more = await self._log.read(request.id, lambda state: _page(state.bulletins, request))
        page = api.ListTournamentEventsResponse(events=[bulletin for bulletin, _ in found], has_more=more)
        named = [[copy(entrant) for entrant in entrants] for _, entrants in found]
        await self._directory.name(chain.from_iterable(named))
        for bulletin, entrants in zip(page.events, named, strict=True):
            bulletins.write_line(bulletin, [entrant.name for entrant in entrants])
        return page

    async def _summary(self, tournament: str, viewer: str) -> pb.Tournament:
        summary = await self._log.read(tournament, partial(views.summary, viewer=viewer))
        organiser = Entrant(player=summary.organiser)
        await self._directory.name([organiser, *([summary.own_entrant] if summary.own_entrant.id else [])])
        summary.organiser_name = organiser.name
        await self._name_seats(tournament, summary.own_tables)
        return summary

    async def _name_in_trail(self, tournament: str, trail: Sequence[pb.AuditEntry]) -> None:
        await self._name_seats(tournament, [entry.table for entry in trail if entry.HasField("table")])
        await self._directory.name(
            each for entry in trail for each in (entry.entrant, entry.substitute) if each.id
        )

    async def _name_seats(self, tournament: str, tables: Sequence[pb.Table]) -> None:
        if tables:
            seated = await self._log.read(
                tournament, lambda state: [views.holders(state, table.game) for table in tables]
            )
            await self._name_holders(tables, seated)

    async def _name_holders(self, tables: Sequence[pb.Table], seated: Sequence[Sequence[Entrant]]) -> None:
        await self._directory.name(chain.from_iterable(seated))
        for table, holders in zip(tables, seated, strict=True):
            table.names.extend(holder.name for holder in holders)

    async def _named(self, tournament: str, ids: Sequence[str]) -> dict[str, Entrant]:
        entrants = await self._log.read(tournament, lambda state: {id: copy(state.entrant(id)) for id in ids})
        await self._directory.name(entrants.values())
        return entrants


def _is_wanted(request: api.ListTablesRequest, table: Table | Pairing) -> bool:
    return request.entrant in ("", *table.entrants) and request.group in (0, table.group)


def _draft_tables(
    tournament: Tournament, request: api.ListTablesRequest, viewer: str
) -> tuple[api.ListTablesResponse, list[list[Entrant]]]:
    """The page, and who sits at each of its tables. To all but the organiser, a draft does not exist."""
    drafted = tournament.draft.rounds if tournament.draft and viewer == tournament.created.organiser else []
    if not 0 <= (index := request.round - len(tournament.rounds) - 1) < len(drafted):
        raise NotFound("unknown_round", "Round {round} has not been paired.", round=request.round)
    paired = drafted[index]
    wanted = [each for each in enumerate(paired.tables, 1) if _is_wanted(request, each[1])]
    tables, more = _page(wanted, request)
    page = api.ListTablesResponse(has_more=more, final=paired.final, semifinal=paired.semifinal, draft=True)
    page.tables.extend(views.draft_table(tournament, request.round, *each) for each in tables)
    # A deleted entrant stays in the draft until there are enough others to draw it again.
    return page, [
        [copy(tournament.entrants.get(id, Entrant())) for id in each.entrants] for _, each in tables
    ]


def _page(
    items: Sequence[T], request: Any, default: int = DEFAULT_PAGE_SIZE, maximum: int = MAX_PAGE_SIZE
) -> tuple[Sequence[T], bool]:
    """Return the items that a request's `after` and `limit` select, and whether more follow."""
    limit = request.limit if request.HasField("limit") else default
    require_between("limit", limit, 1, maximum)
    require_between("after", request.after, 0, 2**31 - 1)
    return items[request.after : request.after + limit], request.after + limit < len(items)
