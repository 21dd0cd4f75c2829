"""Lists the builds that what-if ranks."""

from typing import Any

import grpc

from roundhouse_eventstore.servicers.snapshots import Snapshots
from roundhouse_map.rules import prospects
from roundhouse_proto.routes.v1.what_if_pb2 import ListBuildsRequest, ListBuildsResponse
from roundhouse_proto.routes.v1.what_if_pb2_grpc import (
    BuildsServiceServicer,
    add_BuildsServiceServicer_to_server,
)
from roundhouse_rail.registry import rail_titles
from roundhouse_rail.routes.position import Position
from roundhouse_rail.state import State
from roundhouse_runtime.rpc import caller_of
from roundhouse_runtime.scheduling.client_limits import ClientLimiter
from roundhouse_runtime.scheduling.time_slicing import SlicedJob


class BuildsServicer(BuildsServiceServicer):
    def __init__(self, games: Snapshots[State]) -> None:
        self._games = games
        self._limiter = ClientLimiter()

    def register(self, server: grpc.aio.Server) -> None:
        add_BuildsServiceServicer_to_server(self, server)

    async def ListBuilds(self, request: ListBuildsRequest, context: Any) -> ListBuildsResponse:
        async with self._limiter.turn(caller_of(context), "builds"):
            return await self._list(request)

    async def _list(self, request: ListBuildsRequest) -> ListBuildsResponse:
        if request.HasField("position"):
            position = Position.from_message(request.position)
            listed = await SlicedJob().in_thread(lambda: prospects.in_position(position))
            return ListBuildsResponse(prospects=listed)
        record = await self._games.log.record(request.game)
        if record.created.title not in rail_titles() or not record.to_act:
            raise prospects.nothing_to_build()
        game = await self._games.latest(request.game)
        listed = await SlicedJob().in_thread(lambda: prospects.in_game(game.state))
        return ListBuildsResponse(prospects=listed, version=game.record.version)
