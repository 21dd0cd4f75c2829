"""Adding entrants, which has quotas, and a tournament's live events."""

from collections.abc import AsyncIterator
from functools import partial

from roundhouse_eventstore.keys import tournament_stream
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_gateway.api.cursors import resume_after
from roundhouse_gateway.api.forwarding import TOURNAMENT_TIMEOUT
from roundhouse_gateway.backend import Backend, call
from roundhouse_gateway.live.items import SharedItem
from roundhouse_gateway.throttle.bot_tables import bot_tables
from roundhouse_gateway.throttle.daily_quotas import BOT_TABLES, ENTRANTS
from roundhouse_kernel.errors import NotFound
from roundhouse_proto.api.v1 import tournaments_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player

MAX_ENTRANTS_PER_CALL = 500
"""The service refuses a longer list, so the gateway charges no quota for one."""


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
        query = api.GetTournamentRequest(id=request.id)
        found = await call(backend.tournaments.GetTournament, query, TOURNAMENT_TIMEOUT, caller.id)
        tables = bot_tables(found.tournament.regulations, bots)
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
    page = await call(backend.tournaments.ListTournamentEvents, query, TOURNAMENT_TIMEOUT)
    return [SharedItem(api.WatchTournamentEventsResponse(bulletin=bulletin)) for bulletin in page.events]
