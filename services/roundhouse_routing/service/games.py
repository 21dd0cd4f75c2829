"""The boards and runs of stored games."""

from functools import partial
from itertools import islice
from typing import Any

import grpc

from roundhouse_eventstore.games.history import backwards
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.servicers.snapshots import Snapshots
from roundhouse_kernel.errors import Conflict
from roundhouse_proto.routes.v1 import games_pb2 as pb
from roundhouse_proto.routes.v1.games_pb2_grpc import (
    GameRoutesServiceServicer,
    add_GameRoutesServiceServicer_to_server,
)
from roundhouse_rail.lookup import corporation_named
from roundhouse_rail.registry import rail_titles
from roundhouse_rail.routes.position import Position
from roundhouse_rail.state import State
from roundhouse_routing.rules.played_runs import PlayedRun, played_runs
from roundhouse_routing.service.finder import BRIEF_ANALYSIS, RouteFinder
from roundhouse_routing.service.search_pool import SearchPool
from roundhouse_runtime.celery.cached_calls import CallOptions
from roundhouse_runtime.scheduling.time_slicing import SlicedJob

PAGE_SIZE = 100


class GameRoutesServicer(GameRoutesServiceServicer):
    def __init__(self, games: Snapshots[State], finder: RouteFinder, pool: SearchPool) -> None:
        self._games = games
        self._finder = finder
        self._pool = pool

    def register(self, server: grpc.aio.Server) -> None:
        add_GameRoutesServiceServicer_to_server(self, server)

    async def GetPosition(self, request: pb.GetPositionRequest, context: object) -> pb.GetPositionResponse:
        await self._rail_record(request.game)
        game = await self._games.latest(request.game)
        if request.HasField("version") and request.version != game.record.version:
            game = await self._games.at(game.record, request.version)
        name = request.corporation or game.state.operating
        if name is None:
            raise Conflict("nobody_operating", "No corporation is operating at this point of the game.")
        position = Position.from_state(game.state, corporation_named(game.state, name))
        return pb.GetPositionResponse(version=game.record.version, position=position.message())

    async def ListRuns(self, request: pb.ListRunsRequest, context: Any) -> pb.ListRunsResponse:
        async with self._pool.slot(context, "review") as slot:
            record = await self._rail_record(request.game)
            async with self._games.history_lock(record.id):
                job = SlicedJob()
                history = backwards(self._games.log.store, record.id, record.version, job)
                past = [(head.version, entry) async for head, entry in history]
                runs = played_runs(dict(reversed(past)), request.after)
                played = await job.in_thread(lambda: list(islice(runs, PAGE_SIZE + 1)))
            return await slot.run(partial(self._review, played))

    async def _rail_record(self, game: str) -> GameRecord:
        record = await self._games.log.record(game)
        if record.created.title not in rail_titles():
            raise Conflict("no_trains", "Only a game of a rail title has trains and routes.")
        return record

    def _review(self, runs: list[PlayedRun], options: CallOptions) -> pb.ListRunsResponse:
        brief = BRIEF_ANALYSIS._replace(is_cancelled=options.is_cancelled)
        page = pb.ListRunsResponse(has_more=len(runs) > PAGE_SIZE)
        for run, position in runs[:PAGE_SIZE]:
            run.best.CopyFrom(self._finder.answer(position, brief))
            # A search that was cut short may have found less.
            run.missed = max(0, run.best.revenue - run.revenue)
            page.runs.append(run)
        return page
