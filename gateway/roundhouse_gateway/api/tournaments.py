"""Tournaments. Their service speaks the public API itself, so each call is passed on with the caller's id."""

from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any

from roundhouse_events.errors import NotFound
from roundhouse_events.log.keys import tournament_stream
from roundhouse_events.rpc import call
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.sharing import Entry, resume_after
from roundhouse_proto.api.v1 import tournaments_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player

SECONDS = 30.0
"""A call may have to wait while a large field is paired."""


def _passed_on(method: str) -> Callable[[Backend, Any, Player], Awaitable[Any]]:
    async def handle(backend: Backend, request: Any, caller: Player) -> Any:
        return await call(getattr(backend.tournaments, method), request, SECONDS, caller=caller.id)

    return handle


create_tournament = _passed_on("CreateTournament")
list_tournaments = _passed_on("ListTournaments")
get_tournament = _passed_on("GetTournament")
enter_tournament = _passed_on("EnterTournament")
check_in = _passed_on("CheckIn")
withdraw = _passed_on("Withdraw")
add_entrants = _passed_on("AddEntrants")
list_entrants = _passed_on("ListEntrants")
list_tables = _passed_on("ListTables")
get_standings = _passed_on("GetStandings")
export_standings = _passed_on("ExportStandings")
give_command = _passed_on("GiveCommand")
list_commands = _passed_on("ListCommands")
list_tournament_events = _passed_on("ListTournamentEvents")


async def watch_tournament_events(
    backend: Backend, request: api.WatchTournamentEventsRequest, caller: Player
) -> AsyncIterator[Entry]:
    after = resume_after(request)
    if not (await backend.log.store.head(tournament_stream(request.id))).version:
        raise NotFound("unknown_tournament", "There is no such tournament.")
    return _follow(backend, request.id, after)


async def _follow(backend: Backend, tournament: str, after: int) -> AsyncIterator[Entry]:
    while True:
        read = partial(_next_bulletins, backend, tournament, after)
        for entry in await backend.live_pages.get(("tournament", tournament, after), read):
            yield entry
            after += 1


async def _next_bulletins(backend: Backend, tournament: str, after: int) -> list[Entry]:
    limit = await backend.live_page_size(tournament_stream(tournament), after)
    question = api.ListTournamentEventsRequest(id=tournament, after=after, limit=limit)
    page = await list_tournament_events(backend, question, Player())
    return [Entry(api.WatchTournamentEventsResponse(bulletin=bulletin)) for bulletin in page.events]
