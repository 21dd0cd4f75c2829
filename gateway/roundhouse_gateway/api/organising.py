"""The organiser's calls whose quotas depend on who has entered."""

from functools import partial

from roundhouse_eventstore.keys import tournament_stream
from roundhouse_eventstore.streams.receipts import Receipt, new_id
from roundhouse_gateway.api.forwarding import TOURNAMENT_TIMEOUT
from roundhouse_gateway.backend import Backend, call
from roundhouse_gateway.throttle.bot_tables import bot_tables
from roundhouse_gateway.throttle.daily_quotas import BOT_TABLES, ENTRANTS, TOURNAMENTS
from roundhouse_proto.api.v1 import tournaments_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.tournaments.v1.tournament_pb2 import Entrant, Tournament

ENTRANTS_PER_PAGE = 1000


async def create_next_season(
    backend: Backend, request: api.CreateNextSeasonRequest, caller: Player
) -> api.CreateNextSeasonResponse:
    """Costs what creating the tournament and adding its entrants would. A repeat is free."""
    create = partial(call, backend.tournaments.CreateNextSeason, request, TOURNAMENT_TIMEOUT, caller.id)
    receipt = Receipt.of(caller.id, request.idempotency_key, request)
    if await backend.store.version_of_receipt(tournament_stream(new_id(receipt)), receipt):
        return await create()
    last = await _summary(backend, request.id, caller)
    field = await _remaining(backend, last) if last.organiser == caller.id else []
    tables = bot_tables(last.regulations, sum(bool(entrant.bot) for entrant in field))
    async with (
        backend.daily_quotas.spending(TOURNAMENTS, caller.id),
        backend.daily_quotas.spending(ENTRANTS, caller.id, len(field)),
        backend.daily_quotas.spending(BOT_TABLES, caller.id, tables),
    ):
        return await create()


async def give_command(
    backend: Backend, request: api.GiveCommandRequest, caller: Player
) -> api.GiveCommandResponse:
    """An amendment is charged for the tables that it adds for the bots who have entered."""
    added = 0
    if request.command.HasField("amend"):
        now = await _summary(backend, request.id, caller)
        if now.organiser == caller.id and not now.rounds_paired:
            bots = sum(bool(entrant.bot) for entrant in await _remaining(backend, now))
            added = bot_tables(request.command.amend.regulations, bots) - bot_tables(now.regulations, bots)
    async with backend.daily_quotas.spending(BOT_TABLES, caller.id, max(added, 0)):
        return await call(backend.tournaments.GiveCommand, request, TOURNAMENT_TIMEOUT, caller.id)


async def _summary(backend: Backend, tournament: str, caller: Player) -> Tournament:
    query = api.GetTournamentRequest(id=tournament)
    return (await call(backend.tournaments.GetTournament, query, TOURNAMENT_TIMEOUT, caller.id)).tournament


async def _remaining(backend: Backend, tournament: Tournament) -> list[Entrant]:
    """The entrants who have not withdrawn."""
    entrants: list[Entrant] = []
    while True:
        query = api.ListEntrantsRequest(id=tournament.id, after=len(entrants), limit=ENTRANTS_PER_PAGE)
        page = await call(backend.tournaments.ListEntrants, query, TOURNAMENT_TIMEOUT)
        entrants += page.entrants
        if not page.has_more:
            return [entrant for entrant in entrants if not entrant.withdrawn]
