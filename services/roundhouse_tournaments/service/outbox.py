"""Sends the requests in a tournament's outbox to the lobby and the ratings."""

import asyncio
import logging
from contextlib import AbstractAsyncContextManager
from typing import Any

from google.protobuf.message import Message

from roundhouse_eventstore.archive.games import archive_incomplete
from roundhouse_kernel.errors import Conflict, InternalError, Unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.wire import write_refusal
from roundhouse_proto.lobby.v1 import director_pb2, tables_pb2, undo_pb2
from roundhouse_proto.lobby.v1.director_pb2_grpc import DirectorServiceStub
from roundhouse_proto.lobby.v1.tables_pb2_grpc import TablesServiceStub
from roundhouse_proto.lobby.v1.undo_pb2_grpc import UndoServiceStub
from roundhouse_proto.tournaments.v1.events_pb2 import ErrandRun
from roundhouse_runtime.rpc import Channels, call
from roundhouse_runtime.scheduling.fair import FairSemaphore
from roundhouse_tournaments.rules.state import OutboxItem, RateTable
from roundhouse_tournaments.service.ratings.log import Ratings

MAX_CONCURRENT = 8
MAX_CREATIONS, MAX_CREATIONS_PER_ORGANISER = 4, 1
BOT_IDLE_RATIO = 3
"""Bot tables are created at most a quarter of the time, which is still faster than they finish."""
TRANSIENT_REFUSALS = {"settling", "changed_meanwhile"}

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
        self._slots = asyncio.Semaphore(MAX_CONCURRENT)
        self._creations = FairSemaphore(MAX_CREATIONS, MAX_CREATIONS_PER_ORGANISER)
        self._bot_creations = FairSemaphore(1)

    async def run(self, item: OutboxItem) -> ErrandRun | None:
        """Send one item. Return None if it must be retried."""
        run = ErrandRun(game=item.game, key=item.key)
        try:
            async with self._slot(item.request):
                await self._send(item.game, item.request)
        except Refusal as refusal:
            # A lost game may never come back, and the table's rating is queued behind this item.
            lost = item.record is not None and refusal.code == archive_incomplete().code
            if (isinstance(refusal, Unavailable) and not lost) or refusal.code in TRANSIENT_REFUSALS:
                return None
            # The organiser can repeat a command, whereas retrying one that always fails blocks its table.
            if isinstance(refusal, InternalError) and item.record is None:
                return None
            logger.info("Table %s refused %s: %s", item.game, type(item.request).__name__, refusal.code)
            run.refusal.CopyFrom(write_refusal(refusal))
            run.conflict = isinstance(refusal, Conflict)
        return run

    def _slot(self, request: Message | RateTable) -> AbstractAsyncContextManager[None]:
        """Throttle table creation: a league creates thousands, on services that live games also use."""
        if not isinstance(request, tables_pb2.CreateTableRequest):
            return self._slots
        owner = request.organiser, request.tournament
        if seats_only_bots(request):
            return self._bot_creations.slot(owner, rest=BOT_IDLE_RATIO)
        return self._creations.slot(owner)

    async def _send(self, game: str, request: Message | RateTable) -> None:
        if isinstance(request, RateTable):
            await self._ratings.rate(game, request.title, request.places, request.finished_at)
        else:
            await call(self._methods[type(request)], request)


def seats_only_bots(request: object) -> bool:
    return isinstance(request, tables_pb2.CreateTableRequest) and all(seat.bot for seat in request.seats)
