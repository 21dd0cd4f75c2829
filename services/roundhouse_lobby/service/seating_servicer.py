"""Joining, leaving and listing games over gRPC."""

from roundhouse_lobby.service.lists import Lists
from roundhouse_lobby.service.seating import Seating
from roundhouse_proto.lobby.v1 import seating_pb2 as pb
from roundhouse_proto.lobby.v1.seating_pb2_grpc import SeatingServiceServicer


class SeatingServicer(SeatingServiceServicer):
    def __init__(self, seating: Seating, lists: Lists) -> None:
        self._seating = seating
        self._lists = lists

    async def JoinGame(self, request: pb.JoinGameRequest, context: object) -> pb.JoinGameResponse:
        seat = request.seat if request.HasField("seat") else None
        await self._seating.join(request.game, request.player, seat, request.link_secret)
        return pb.JoinGameResponse()

    async def LeaveGame(self, request: pb.LeaveGameRequest, context: object) -> pb.LeaveGameResponse:
        await self._seating.leave(request.game, request.player)
        return pb.LeaveGameResponse()

    async def CancelGame(self, request: pb.CancelGameRequest, context: object) -> pb.CancelGameResponse:
        await self._seating.cancel(request.game, request.player)
        return pb.CancelGameResponse()

    async def ListGames(self, request: pb.ListGamesRequest, context: object) -> pb.ListGamesResponse:
        return await self._lists.page(request)
