"""The boards and runs of stored games."""

import asyncio
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from itertools import islice

import grpc

from roundhouse_events.errors import Conflict
from roundhouse_events.log.record import Record
from roundhouse_events.log.undo import in_force
from roundhouse_events.service.snapshots import Snapshots
from roundhouse_events.wire import read_events
from roundhouse_operations.routing.finder import GAME_PATIENCE, RouteFinder
from roundhouse_operations.title import TITLE
from roundhouse_operations.view import round_name
from roundhouse_proto.log.v1.log_pb2 import Entry
from roundhouse_proto.rail.v1.events_pb2 import TrainsRan
from roundhouse_proto.routes.v1 import games_pb2 as pb
from roundhouse_proto.routes.v1.games_pb2_grpc import (
    GameRoutesServiceServicer,
    add_GameRoutesServiceServicer_to_server,
)
from roundhouse_rail.fold import FOLD
from roundhouse_rail.names import corporation_named
from roundhouse_rail.routes.position import Position
from roundhouse_rail.state import State

RUNS_A_PAGE = 100


class GameRoutesServicer(GameRoutesServiceServicer):
    def __init__(self, games: Snapshots[State], finder: RouteFinder, threads: Executor) -> None:
        self._games = games
        self._finder = finder
        self._threads = threads

    def register(self, server: grpc.aio.Server) -> None:
        add_GameRoutesServiceServicer_to_server(self, server)

    async def GetPosition(self, request: pb.GetPositionRequest, context: object) -> pb.GetPositionResponse:
        await self._record(request.game)
        game = await self._games.latest(request.game)
        if request.HasField("version") and request.version != game.record.version:
            game = await self._games.at(game.record, request.version)
        name = request.corporation or game.state.operating
        if name is None:
            raise Conflict("nobody_operating", "No corporation is operating at this point of the game.")
        position = Position.from_state(game.state, corporation_named(game.state, name))
        return pb.GetPositionResponse(version=game.record.version, position=position.message())

    async def ListRuns(self, request: pb.ListRunsRequest, context: object) -> pb.ListRunsResponse:
        record = await self._record(request.game)
        entries = in_force(await self._games.log.entries(record.id))
        return await asyncio.wrap_future(self._threads.submit(self._review, entries, request.after))

    async def _record(self, game: str) -> Record:
        record = await self._games.log.record(game)
        if record.created.title != TITLE.name:
            raise Conflict("no_trains", "Only a game of 1882 has trains and routes.")
        return record

    def _review(self, entries: Mapping[int, Entry], after: int) -> pb.ListRunsResponse:
        runs, page = _runs(entries, after), pb.ListRunsResponse()
        for run, position in islice(runs, RUNS_A_PAGE):
            run.best.CopyFrom(self._finder.answer(position, GAME_PATIENCE))
            # A search that was cut short may have found less.
            run.missed = max(0, run.best.revenue - run.revenue)
            page.runs.append(run)
        page.has_more = next(runs, None) is not None
        return page


def _runs(entries: Mapping[int, Entry], after: int) -> Iterator[tuple[pb.ReviewedRun, Position]]:
    """Those that a president made. A corporation with nowhere to run is not asked."""
    state = FOLD.empty()
    for version, entry in entries.items():
        for event in read_events(entry.batch.events):
            if (
                isinstance(event, TrainsRan)
                and version > after
                and entry.batch.move.rail.HasField("run_trains")
            ):
                run = pb.ReviewedRun(
                    version=version,
                    round=round_name(state),
                    corporation=event.corporation,
                    seat=state.president(event.corporation),
                    routes=event.routes,
                    revenue=event.revenue,
                )
                yield run, Position.from_state(state)
            FOLD.evolve(state, event)
