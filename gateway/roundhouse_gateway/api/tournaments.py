"""Tournaments. Their service implements the public API, so calls are forwarded with the caller's id."""

import math
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any

from roundhouse_eventstore.keys import tournament_stream
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_gateway.api.cursors import resume_after
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.live.items import SharedItem
from roundhouse_gateway.throttle.daily_quotas import BOT_TABLES, ENTRANTS
from roundhouse_kernel.errors import NotFound
from roundhouse_proto.api.v1 import tournaments_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_runtime.rpc import call

TOURNAMENT_TIMEOUT = 30.0
"""A call may have to wait while a large field is paired."""
MAX_ENTRANTS_PER_CALL = 500
"""The service refuses a longer list, so the gateway charges no quota for one."""


def _forwarded(method: str) -> Callable[[Backend, Any, Player], Awaitable[Any]]:
    async def handle(backend: Backend, request: Any, caller: Player) -> Any:
        return await call(getattr(backend.tournaments, method), request, TOURNAMENT_TIMEOUT, caller=caller.id)

    return handle


create_tournament = _forwarded("CreateTournament")
list_tournaments = _forwarded("ListTournaments")
get_tournament = _forwarded("GetTournament")
enter_tournament = _forwarded("EnterTournament")
check_in = _forwarded("CheckIn")
withdraw = _forwarded("Withdraw")
replace_guest_token = _forwarded("ReplaceGuestToken")
list_entrants = _forwarded("ListEntrants")
list_tables = _forwarded("ListTables")
get_standings = _forwarded("GetStandings")
export_standings = _forwarded("ExportStandings")
give_command = _forwarded("GiveCommand")
list_commands = _forwarded("ListCommands")
list_tournament_events = _forwarded("ListTournamentEvents")


async def add_entrants(
    backend: Backend, request: api.AddEntrantsRequest, caller: Player
) -> api.AddEntrantsResponse:
    """Charges guests as new players, and bots by the tables that they will fill. A repeat is free."""
    add = partial(call, backend.tournaments.AddEntrants, request, TOURNAMENT_TIMEOUT, caller=caller.id)
    receipt = Receipt.of(caller.id, request.idempotency_key, request)
    rows = request.entrants
    if len(rows) > MAX_ENTRANTS_PER_CALL or await backend.store.version_of_receipt(
        tournament_stream(request.id), receipt
    ):
        return await add()
    tables = 0
    if bots := sum(row.HasField("bot") for row in rows):
        found = await get_tournament(backend, api.GetTournamentRequest(id=request.id), caller)
        regulations = found.tournament.regulations
        tables = math.ceil(bots * regulations.rounds / regulations.table_size)
    async with (
        backend.daily_quotas.spending(ENTRANTS, caller.id, len(rows)),
        backend.daily_quotas.spending(BOT_TABLES, caller.id, tables),
        backend.limiter.creating_guests(sum(row.HasField("guest") for row in rows)),
    ):
        return await add()


async def watch_tournament_events(
    backend: Backend, request: api.WatchTournamentEventsRequest, caller: Player
) -> AsyncIterator[SharedItem]:
    after = resume_after(request)
    if not (await backend.store.head(tournament_stream(request.id))).version:
        raise NotFound("unknown_tournament", "There is no such tournament.")
    return _follow(backend, request.id, after)


async def _follow(backend: Backend, tournament: str, after: int) -> AsyncIterator[SharedItem]:
    while True:
        read = partial(_next_bulletins, backend, tournament, after)
        for entry in await backend.live_pages.get(("tournament", tournament, after), read):
            yield entry
            after += 1


async def _next_bulletins(backend: Backend, tournament: str, after: int) -> list[SharedItem]:
    limit = await backend.live_page_size(tournament_stream(tournament), after)
    query = api.ListTournamentEventsRequest(id=tournament, after=after, limit=limit)
    page = await list_tournament_events(backend, query, Player())
    return [SharedItem(api.WatchTournamentEventsResponse(bulletin=bulletin)) for bulletin in page.events]
