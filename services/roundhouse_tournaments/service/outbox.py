"""Carrying a tournament's errands to its tables."""

import asyncio
import logging
from datetime import UTC, datetime
from typing import Any

from google.protobuf.message import Message

from roundhouse_eventstore.archive.games import archive_incomplete
from roundhouse_kernel.errors import Bug, Conflict, Unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.wire import write_refusal
from roundhouse_proto.lobby.v1 import director_pb2, tables_pb2, undo_pb2
from roundhouse_proto.lobby.v1.director_pb2_grpc import DirectorServiceStub
from roundhouse_proto.lobby.v1.tables_pb2_grpc import TablesServiceStub
from roundhouse_proto.lobby.v1.undo_pb2_grpc import UndoServiceStub
from roundhouse_proto.tournaments.v1.events_pb2 import ErrandRun
from roundhouse_runtime.rpc import Channels, call
from roundhouse_tournaments.rules.state import OutboxItem, Rate
from roundhouse_tournaments.service.ratings.log import Ratings
from roundhouse_tournaments.service.table_pacing import TablePacing

AT_ONCE = 8
PASSING_REFUSALS = {"settling", "changed_meanwhile"}

logger = logging.getLogger(__name__)


class OutboxSender:
    def __init__(self, channels: Channels, ratings: Ratings) -> None:
        lobby = channels["lobby"]
        director, tables = DirectorServiceStub(lobby), TablesServiceStub(lobby)
        self._methods: dict[type[Message], Any] = {
            tables_pb2.CreateTableRequest: tables.CreateTable,
            tables_pb2.LiftEmbargoRequest: tables.LiftEmbargo,
            director_pb2.PauseRequest: director.Pause,
            director_pb2.ResumeRequest: director.Resume,
            director_pb2.AddTimeRequest: director.AddTime,
            director_pb2.ChangeSeatRequest: director.ChangeSeat,
            director_pb2.MoveForRequest: director.MoveFor,
            director_pb2.AdjudicateRequest: director.Adjudicate,
            director_pb2.CorrectResultRequest: director.CorrectResult,
            director_pb2.MergePlayerRequest: director.MergePlayer,
            undo_pb2.RewindRequest: UndoServiceStub(lobby).Rewind,
        }
        self._ratings = ratings
        self._room = asyncio.Semaphore(AT_ONCE)
        self._pacing = TablePacing()

    async def run(self, errand: OutboxItem) -> ErrandRun | None:
        """None if it has to be tried again."""
        run = ErrandRun(game=errand.game, key=errand.key)
        request = errand.request
        room = (
            self._pacing.slot(request) if isinstance(request, tables_pb2.CreateTableRequest) else self._room
        )
        try:
            async with room:
                await self._carry(errand.game, request)
        except Refusal as refusal:
            # A lost game may never come back, and the table's rating waits behind this errand.
            lost = errand.order is not None and refusal.code == archive_incomplete().code
            if (isinstance(refusal, Unavailable) and not lost) or refusal.code in PASSING_REFUSALS:
                return None
            # The organiser can give a command again, whereas one that always fails would block its table.
            if isinstance(refusal, Bug) and errand.order is None:
                return None
            logger.info("Table %s refused %s: %s", errand.game, type(errand.request).__name__, refusal.code)
            run.refusal.CopyFrom(write_refusal(refusal))
            run.conflict = isinstance(refusal, Conflict)
        return run

    async def _carry(self, game: str, request: Message | Rate) -> None:
        if isinstance(request, Rate):
            finished_at = datetime.fromtimestamp(request.finished_at, UTC)
            await self._ratings.rate(game, request.title, request.places, finished_at)
        else:
            await call(self._methods[type(request)], request)
