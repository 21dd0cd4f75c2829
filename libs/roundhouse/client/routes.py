"""The client's calls to the route service."""

import gzip
from collections.abc import AsyncGenerator

from roundhouse.client.session import Session
from roundhouse_proto.api.v1 import analysis_pb2, jobs_pb2
from roundhouse_proto.routes.v1.graph_pb2 import Graph, GraphAnswer
from roundhouse_proto.routes.v1.hexes_pb2 import HexAnswer, HexMap
from roundhouse_proto.routes.v1.jobs_pb2 import Job, Result
from roundhouse_proto.routes.v1.routes_pb2 import Answer, Position
from roundhouse_proto.routes.v1.what_if_pb2 import Ranking

POLL_SECONDS = 0.05
MAX_UPLOAD_BYTES = 16 * 2**20


class Routes(Session):
    async def routes(self, position: Position) -> Answer:
        return (await self.call(analysis_pb2.FindRoutesRequest(position=position))).answer

    async def graph_routes(self, graph: Graph) -> GraphAnswer:
        return (await self.call(analysis_pb2.FindGraphRoutesRequest(graph=graph))).answer

    async def hex_routes(self, hex_map: HexMap) -> HexAnswer:
        return (await self.call(analysis_pb2.FindHexRoutesRequest(hex_map=hex_map))).answer

    async def what_if(self, subject: Position | str) -> Ranking:
        """The builds of a position, or of the game with this id, ranked by the best run that each allows."""
        if isinstance(subject, str):
            return (await self.call(analysis_pb2.WhatIfInGameRequest(id=subject))).ranking
        return (await self.call(analysis_pb2.WhatIfRequest(position=subject))).ranking

    async def create_route_job(self, file: bytes) -> Job:
        """Start on a file of positions or maps: one a line, or a JSON array. A large one is sent gzipped."""
        return (await self.call(jobs_pb2.CreateRouteJobRequest(file=_packed(file)))).job

    async def route_job(self, job: str) -> Job:
        return (await self.call(jobs_pb2.GetRouteJobRequest(id=job))).job

    async def route_results(self, job: str, after: int = 0) -> AsyncGenerator[Result, None]:
        """In the order of the file, waiting for each until the job ends."""
        while True:
            page = (await self.call(jobs_pb2.ListRouteResultsRequest(id=job, after=after))).page
            for result in page.results:
                yield result
            if not page.has_more:
                return
            if page.results:
                after = page.results[-1].number
            else:
                await self._transport.sleep(POLL_SECONDS)

    async def cancel_route_job(self, job: str) -> Job:
        return (await self.call(jobs_pb2.CancelRouteJobRequest(id=job))).job


def _packed(file: bytes) -> bytes:
    """Compressed no harder than it takes to fit. Without a time stamp, a repeat is the same request."""
    if len(file) <= MAX_UPLOAD_BYTES or file.startswith(b"\x1f\x8b"):
        return file
    quick = gzip.compress(file, 1, mtime=0)
    return quick if len(quick) <= MAX_UPLOAD_BYTES else gzip.compress(file, 9, mtime=0)
