"""What map serves beside its moves: the builds that what-if ranks."""

import grpc

from roundhouse_events.service.snapshots import Snapshots
from roundhouse_map import prospects
from roundhouse_proto.routes.v1.what_if_pb2 import ListBuildsRequest, ListBuildsResponse
from roundhouse_proto.routes.v1.what_if_pb2_grpc import (
    BuildsServiceServicer,
    add_BuildsServiceServicer_to_server,
)
from roundhouse_rail.routes.position import Position
from roundhouse_rail.state import State


class BuildsServicer(BuildsServiceServicer):
    def __init__(self, games: Snapshots[State]) -> None:
        self._games = games

    def register(self, server: grpc.aio.Server) -> None:
        add_BuildsServiceServicer_to_server(self, server)

    async def ListBuilds(self, request: ListBuildsRequest, context: object) -> ListBuildsResponse:
        if request.HasField("position"):
            return ListBuildsResponse(
                prospects=prospects.in_position(Position.from_message(request.position))
            )
        record = await self._games.log.record(request.game)
        if record.created.title != "1882" or not record.to_act:
            raise prospects.nothing_to_build()
        game = await self._games.latest(request.game)
        return ListBuildsResponse(prospects=prospects.in_game(game.state), version=game.record.version)
