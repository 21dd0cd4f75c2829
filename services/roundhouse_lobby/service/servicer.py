"""The gRPC servicer for guest registration, authentication and game creation."""

from typing import Any

import grpc

from roundhouse_lobby.service.accounts import Accounts
from roundhouse_lobby.service.creation import GameCreator
from roundhouse_lobby.service.seat_names import SeatNames
from roundhouse_lobby.service.seating import SeatingServicer
from roundhouse_proto.lobby.v1 import lobby_pb2 as pb
from roundhouse_proto.lobby.v1.lobby_pb2_grpc import LobbyServiceServicer


class LobbyServicer(LobbyServiceServicer):
    def __init__(
        self, accounts: Accounts, creator: GameCreator, seating: SeatingServicer, names: SeatNames
    ) -> None:
        self._accounts = accounts
        self._creator = creator
        self._seating = seating
        self._names = names

    async def RegisterGuest(
        self, request: pb.RegisterGuestRequest, context: object
    ) -> pb.RegisterGuestResponse:
        account, token = await self._accounts.register_guest(request.name)
        return pb.RegisterGuestResponse(player=account.id, name=account.name, token=token)

    async def Authenticate(self, request: pb.AuthenticateRequest, context: object) -> pb.AuthenticateResponse:
        account = await self._accounts.authenticate(request.token)
        return pb.AuthenticateResponse(
            player=account.id, name=account.name, username=account.username, head_id=account.head.id
        )

    async def CreateGame(self, request: pb.CreateGameRequest, context: object) -> pb.CreateGameResponse:
        return pb.CreateGameResponse(game=await self._creator.create(request))

    async def AcceptSeats(self, request: pb.AcceptSeatsRequest, context: object) -> pb.AcceptSeatsResponse:
        await self._seating.accept(request.game, request.player)
        return pb.AcceptSeatsResponse()

    async def ImportGame(
        self, request: pb.ImportGameRequest, context: "grpc.aio.ServicerContext[Any, Any]"
    ) -> pb.ImportGameResponse:
        return pb.ImportGameResponse(game=await self._creator.import_game(request, context.time_remaining()))

    async def ForkGame(self, request: pb.ForkGameRequest, context: object) -> pb.ForkGameResponse:
        return pb.ForkGameResponse(game=await self._creator.fork(request))

    async def GetSeatNames(self, request: pb.GetSeatNamesRequest, context: object) -> pb.GetSeatNamesResponse:
        return pb.GetSeatNamesResponse(names=await self._names.names_of(request.game))
