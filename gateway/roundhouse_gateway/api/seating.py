"""Listing games, and taking or giving up a seat."""

import asyncio

from roundhouse_gateway.api.games import STATUSES, public_seats, wait_until_settled
from roundhouse_gateway.backend import Backend, call
from roundhouse_proto.api.v1 import seating_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.api.v1.resigning_pb2 import ResignRequest, ResignResponse
from roundhouse_proto.lobby.v1 import director_pb2
from roundhouse_proto.lobby.v1 import seating_pb2 as lobby
from roundhouse_proto.service.v1.common_pb2 import Actor

DEFAULT_PAGE_SIZE = 20


async def list_games(
    backend: Backend, request: api.ListGamesRequest, caller: Player
) -> api.ListGamesResponse:
    query = lobby.ListGamesRequest(
        player=caller.id,
        list=request.list or "open",
        cursor=request.cursor,
        limit=request.limit if request.HasField("limit") else DEFAULT_PAGE_SIZE,
    )
    page = await call(backend.seating.ListGames, query)
    games = await asyncio.gather(*(_listed(backend, game) for game in page.games))
    incomplete = request.list == "mine" and await backend.games.any_lost()
    return api.ListGamesResponse(games=games, next_cursor=page.next_cursor, incomplete=incomplete)


async def join_game(backend: Backend, request: api.JoinGameRequest, caller: Player) -> api.JoinGameResponse:
    seat = request.seat if request.HasField("seat") else None
    joining = lobby.JoinGameRequest(
        player=caller.id, game=request.id, seat=seat, link_secret=request.link_secret
    )
    await call(backend.seating.JoinGame, joining)
    await wait_until_settled(backend, request.id)
    record = await backend.games.record(request.id)
    return api.JoinGameResponse(
        version=record.version, status=STATUSES[record.status], seats=record.seats_of(Actor(player=caller.id))
    )


async def leave_game(
    backend: Backend, request: api.LeaveGameRequest, caller: Player
) -> api.LeaveGameResponse:
    await call(backend.seating.LeaveGame, lobby.LeaveGameRequest(player=caller.id, game=request.id))
    record = await backend.games.record(request.id)
    return api.LeaveGameResponse(version=record.version, status=STATUSES[record.status])


async def cancel_game(
    backend: Backend, request: api.CancelGameRequest, caller: Player
) -> api.CancelGameResponse:
    await call(backend.seating.CancelGame, lobby.CancelGameRequest(player=caller.id, game=request.id))
    return api.CancelGameResponse(version=(await backend.games.record(request.id)).version)


async def resign(backend: Backend, request: ResignRequest, caller: Player) -> ResignResponse:
    seat = request.seat if request.HasField("seat") else None
    query = director_pb2.ResignRequest(
        game=request.id, key=request.idempotency_key, player=caller.id, seat=seat
    )
    return ResignResponse(version=(await call(backend.director.Resign, query)).version)


async def _listed(backend: Backend, game: str) -> api.ListedGame:
    record = await backend.games.record(game)
    created = record.created
    return api.ListedGame(
        id=game,
        title=created.title,
        version=record.version,
        status=STATUSES[record.status],
        to_act=record.to_act,
        seats=await public_seats(backend, record),
        private=created.private,
        rated=created.rated,
        clock=created.clock if created.HasField("clock") else None,
        tournament=created.tournament,
    )
