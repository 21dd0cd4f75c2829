"""Creates tournament tables and lifts their embargoes."""

import re
import secrets
from contextlib import suppress

from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.streams.store import VersionConflict, translate_redis_errors
from roundhouse_kernel.draws import SEED_BYTES
from roundhouse_kernel.errors import Conflict, Malformed, NotFound
from roundhouse_kernel.titles import listing_of
from roundhouse_lobby.service.setup import GameSetup
from roundhouse_proto.lobby.v1 import tables_pb2 as pb
from roundhouse_proto.lobby.v1.tables_pb2_grpc import TablesServiceServicer
from roundhouse_proto.log.v1.log_pb2 import EmbargoLifted, Entry, GameCreated, PlatformEvent

_ID = re.compile(r"[\w-]{1,128}", re.ASCII)


class TablesServicer(TablesServiceServicer):
    def __init__(self, log: GameLog, setup: GameSetup) -> None:
        self._log = log
        self._setup = setup

    async def CreateTable(self, request: pb.CreateTableRequest, context: object) -> pb.CreateTableResponse:
        created = _created(request)
        while not await self._exists(request):
            with suppress(VersionConflict):
                await self._log.create(request.game, created, [await self._setup.checked(created)])
        return pb.CreateTableResponse()

    async def LiftEmbargo(self, request: pb.LiftEmbargoRequest, context: object) -> pb.LiftEmbargoResponse:
        while (record := await self._log.record(request.game)).embargoed:
            lifted = PlatformEvent(embargo_lifted=EmbargoLifted())
            with suppress(VersionConflict):
                await self._log.append(record, [Entry(platform_events=[lifted])])
        return pb.LiftEmbargoResponse()

    async def _exists(self, request: pb.CreateTableRequest) -> bool:
        try:
            record = await self._log.record(request.game)
        except NotFound:
            return False
        # A restored tournament may pair a round differently from the tables that the archive already has.
        other_seats = record.over and list(record.created.seats) != list(request.seats)
        if record.created.tournament != request.tournament or other_seats:
            raise Conflict("table_id_taken", "A game outside this tournament has that id.")
        if record.finished:
            stream, store = game_stream(record.id), self._log.store
            with translate_redis_errors():
                await store.redis.zadd(store.keys.due(stream.partition, TOURNAMENTS), {str(stream): 0})
        return True


def _created(request: pb.CreateTableRequest) -> GameCreated:
    if not _ID.fullmatch(request.game) or not request.tournament:
        raise Malformed("bad_table", "A table needs a tournament, and an id of letters, digits, `-` and `_`.")
    # Every table publishes the seed's hash, from which a short seed could be brute-forced.
    if len(request.shared_seed) not in (0, SEED_BYTES):
        raise Malformed("bad_shared_seed", "A shared seed has {length} bytes.", length=SEED_BYTES)
    return GameCreated(
        title=request.title,
        title_service=listing_of(request.title).service,
        seats=request.seats,
        options=request.options,
        seed=request.shared_seed or secrets.token_bytes(SEED_BYTES),
        private=request.private,
        rated=request.rated,
        clock=request.clock if request.HasField("clock") else None,
        tournament=request.tournament,
        organiser=request.organiser,
        embargoed=bool(request.shared_seed),
    )
