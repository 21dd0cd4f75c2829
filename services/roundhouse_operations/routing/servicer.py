"""The route service, for positions that belong to no game."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import grpc

from roundhouse_operations.routing.finder import RouteFinder
from roundhouse_proto.routes.v1.routes_pb2 import FindRunRequest, FindRunResponse
from roundhouse_proto.routes.v1.routes_pb2_grpc import (
    RoutesServiceServicer,
    add_RoutesServiceServicer_to_server,
)
from roundhouse_rail.routes.position import Position

THREADS = 4


class RoutesServicer(RoutesServiceServicer):
    def __init__(self, finder: RouteFinder) -> None:
        self._finder = finder
        # Its own, so that a crowd of hard positions leaves live games their threads.
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="routes")

    def register(self, server: grpc.aio.Server) -> None:
        add_RoutesServiceServicer_to_server(self, server)

    async def FindRun(self, request: FindRunRequest, context: object) -> FindRunResponse:
        search = self._threads.submit(self._finder.answer, Position.from_message(request.position))
        return FindRunResponse(answer=await asyncio.wrap_future(search))
