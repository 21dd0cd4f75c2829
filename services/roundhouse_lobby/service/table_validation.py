"""Checks, when a tournament is created, that its tables can be set up later."""

from roundhouse_kernel.draws import SEED_BYTES
from roundhouse_kernel.errors import InternalError, Unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.titles import listing_of
from roundhouse_lobby.rules import catalogue
from roundhouse_lobby.service.setup import GameSetup
from roundhouse_proto.lobby.v1 import table_validation_pb2 as pb
from roundhouse_proto.lobby.v1.table_validation_pb2_grpc import TableValidationServiceServicer
from roundhouse_proto.log.v1.log_pb2 import GameCreated, Seat


class TableValidationServicer(TableValidationServiceServicer):
    def __init__(self, setup: GameSetup) -> None:
        self._setup = setup

    async def ValidateTables(
        self, request: pb.ValidateTablesRequest, context: object
    ) -> pb.ValidateTablesResponse:
        await self._try_table(request, request.seats)
        catalogue.require_no_secrets(request.title, request.options)
        fewest = most = request.seats
        while await self._can_seat(request, fewest - 1):
            fewest -= 1
        while await self._can_seat(request, most + 1):
            most += 1
        # With a narrower range of sizes, some numbers of entrants cannot be divided into tables.
        if most < 2 * fewest - 1:
            raise Refusal("options_fix_seats", "A tournament's options must suit tables of different sizes.")
        return pb.ValidateTablesResponse(fewest_seats=fewest, most_seats=most)

    async def ValidateBot(self, request: pb.ValidateBotRequest, context: object) -> pb.ValidateBotResponse:
        catalogue.require_bot(request.bot)
        return pb.ValidateBotResponse()

    async def _can_seat(self, request: pb.ValidateTablesRequest, seats: int) -> bool:
        try:
            await self._try_table(request, seats)
        except (Unavailable, InternalError):
            raise
        except Refusal:
            return False
        return True

    async def _try_table(self, request: pb.ValidateTablesRequest, seats: int) -> None:
        table = GameCreated(
            title=request.title,
            title_service=listing_of(request.title).service,
            seats=[Seat(open=True)] * seats,
            options=request.options,
            seed=bytes(SEED_BYTES),
            rated=request.rated,
            clock=request.clock if request.HasField("clock") else None,
        )
        await self._setup.checked(table)
