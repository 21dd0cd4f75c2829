"""The boards and runs of stored games."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

import grpc

from roundhouse_eventstore.games.history import backwards
from roundhouse_eventstore.games.record import Record
from roundhouse_eventstore.servicers.snapshots import Snapshots
from roundhouse_kernel.errors import Conflict
from roundhouse_kernel.wire import read_events
from roundhouse_kernel.yield_points import checkpointed
from roundhouse_operations.rules.title import TITLE
from roundhouse_operations.service.finder import BRIEF_ANALYSIS, RouteFinder, Search
from roundhouse_operations.service.searches import Searches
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
from roundhouse_rail.turn import round_name
from roundhouse_runtime.scheduling.time_slicing import SlicedJob

RUNS_A_PAGE = 100

_Run = tuple[pb.ReviewedRun, Position]


class GameRoutesServicer(GameRoutesServiceServicer):
    def __init__(self, games: Snapshots[State], finder: RouteFinder, searches: Searches) -> None:
        self._games = games
        self._finder = finder
        self._searches = searches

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

    async def ListRuns(self, request: pb.ListRunsRequest, context: Any) -> pb.ListRunsResponse:
        async with self._searches.turn(context, "review") as run:
            record = await self._record(request.game)
            async with self._games.analysing(record.id):
                job = SlicedJob()
                history = backwards(self._games.log.store, record.id, record.version, job)
                past = [(head.version, entry) async for head, entry in history]
                runs = _runs(dict(reversed(past)), request.after)
                played = await job.in_thread(lambda: list(islice(runs, RUNS_A_PAGE + 1)))
            return await run(partial(self._review, played))

    async def _record(self, game: str) -> Record:
        record = await self._games.log.record(game)
        if record.created.title != TITLE.name:
            raise Conflict("no_trains", "Only a game of 1882 has trains and routes.")
        return record

    def _review(self, runs: list[_Run], search: Search) -> pb.ListRunsResponse:
        page = pb.ListRunsResponse(has_more=len(runs) > RUNS_A_PAGE)
        for run, position in runs[:RUNS_A_PAGE]:
            run.best.CopyFrom(
                self._finder.answer(position, BRIEF_ANALYSIS._replace(given_up=search.given_up))
            )
            # A search that was cut short may have found less.
            run.missed = max(0, run.best.revenue - run.revenue)
            page.runs.append(run)
        return page


def _runs(entries: Mapping[int, Entry], after: int) -> Iterator[_Run]:
    """Those that a president made. A corporation with nowhere to run is not asked."""
    state = FOLD.empty()
    for version, entry in checkpointed(entries.items()):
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
