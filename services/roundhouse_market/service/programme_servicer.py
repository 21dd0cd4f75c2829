"""The gRPC servicer that sets and reads programmes."""

from contextlib import suppress

import grpc

from roundhouse_eventstore.servicers.admission import require_seats
from roundhouse_eventstore.servicers.snapshots import Snapshots
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_eventstore.streams.store import VersionConflict
from roundhouse_kernel.errors import Malformed
from roundhouse_kernel.messages import Refusal
from roundhouse_market.rules.programmes import orders
from roundhouse_market.service.programme_runner import ProgrammeRunner
from roundhouse_market.service.programme_store import GameSeat, ProgrammeStore
from roundhouse_proto.game.v1.game_pb2 import Move
from roundhouse_proto.rail.v1 import programmes_pb2 as pb
from roundhouse_proto.rail.v1.programmes_pb2_grpc import (
    ProgrammesServiceServicer,
    add_ProgrammesServiceServicer_to_server,
)
from roundhouse_proto.service.v1.common_pb2 import Actor
from roundhouse_rail.registry import rail_titles
from roundhouse_rail.state import State


class ProgrammesServicer(ProgrammesServiceServicer):
    def __init__(self, games: Snapshots[State], programmes: ProgrammeStore, runner: ProgrammeRunner) -> None:
        self._games = games
        self._programmes = programmes
        self._runner = runner

    def register(self, server: grpc.aio.Server) -> None:
        add_ProgrammesServiceServicer_to_server(self, server)

    async def SetProgramme(self, request: pb.SetProgrammeRequest, context: object) -> pb.SetProgrammeResponse:
        game_seat = await self._game_seat(request)
        receipt = Receipt.of(request.player, request.idempotency_key, request)
        if await self._games.log.store.version_of_receipt(game_seat.stream, receipt):
            return pb.SetProgrammeResponse(programme=await self._visible_programme(game_seat, request.player))
        programme = pb.Programme(seat=game_seat.seat)
        if request.HasField("orders"):
            game = await self._games.latest(game_seat.game)
            game.record.require_current(request.version)
            orders.check(game.state, request.orders)
            programme.MergeFrom(pb.Programme(orders=request.orders, since=request.version, running=True))
        await self._runner.cancel(game_seat)
        while True:
            with suppress(VersionConflict):
                await self._programmes.write(
                    await self._programmes.read(game_seat), request.player, programme, receipt
                )
                return pb.SetProgrammeResponse(programme=programme)

    async def GetProgramme(self, request: pb.GetProgrammeRequest, context: object) -> pb.GetProgrammeResponse:
        return pb.GetProgrammeResponse(
            programme=await self._visible_programme(await self._game_seat(request), request.player)
        )

    async def _visible_programme(self, game_seat: GameSeat, player: str) -> pb.Programme:
        """The seat's programme if this player set it, so a substitute never sees another's orders."""
        stored, _ = await self._runner.refresh(game_seat)
        return stored.programme if stored.player == player else pb.Programme(seat=game_seat.seat)

    async def _game_seat(self, request: pb.SetProgrammeRequest | pb.GetProgrammeRequest) -> GameSeat:
        record = await self._games.log.record(request.game)
        named = Move(seat=request.seat if request.HasField("seat") else None)
        seats = require_seats(record, Actor(player=request.player), named)
        if record.created.title not in rail_titles():
            raise Refusal("no_programmes", "Only rail titles have programmed moves.")
        if len(seats) > 1:
            raise Malformed("which_seat", "You hold several seats. Say which with `seat`.")
        return GameSeat(record.id, seats[0])
