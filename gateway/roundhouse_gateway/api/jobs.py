"""Route jobs."""

from contextlib import suppress
from typing import TypeVar

import grpc

from roundhouse_gateway.backend import Backend, call
from roundhouse_kernel.errors import NotFound
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1 import jobs_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.lobby.v1.directory_pb2 import ListMergedGuestsRequest
from roundhouse_proto.routes.v1 import jobs_pb2

Q = TypeVar("Q", jobs_pb2.GetJobRequest, jobs_pb2.ListResultsRequest, jobs_pb2.CancelJobRequest)
A = TypeVar("A")

MAX_MERGED_GUESTS = 10
CREATE_SECONDS = 30.0
DEFAULT_PAGE_SIZE = 200
MAX_PAGE_SIZE = 500


async def create_route_job(
    backend: Backend, request: api.CreateRouteJobRequest, caller: Player
) -> api.CreateRouteJobResponse:
    file = jobs_pb2.CreateJobRequest(
        player=caller.id, file=request.file, idempotency_key=request.idempotency_key
    )
    return api.CreateRouteJobResponse(job=(await call(backend.jobs.CreateJob, file, CREATE_SECONDS)).job)


async def get_route_job(
    backend: Backend, request: api.GetRouteJobRequest, caller: Player
) -> api.GetRouteJobResponse:
    query = jobs_pb2.GetJobRequest(player=caller.id, id=request.id)
    found = await _as_owner(backend, backend.jobs.GetJob, query)
    return api.GetRouteJobResponse(job=found.job)


async def list_route_results(
    backend: Backend, request: api.ListRouteResultsRequest, caller: Player
) -> api.ListRouteResultsResponse:
    limit = request.limit if request.HasField("limit") else DEFAULT_PAGE_SIZE
    if not 1 <= limit <= MAX_PAGE_SIZE:
        raise Refusal("results_page_size", "`limit` is 1 to {most} results.", most=MAX_PAGE_SIZE)
    if request.after < 0:
        raise Refusal("negative_result", "Results count from 1, so start after 0 or later.")
    query = jobs_pb2.ListResultsRequest(player=caller.id, id=request.id, after=request.after, limit=limit)
    found = await _as_owner(backend, backend.jobs.ListResults, query)
    return api.ListRouteResultsResponse(page=found.page)


async def cancel_route_job(
    backend: Backend, request: api.CancelRouteJobRequest, caller: Player
) -> api.CancelRouteJobResponse:
    query = jobs_pb2.CancelJobRequest(player=caller.id, id=request.id)
    cancelled = await _as_owner(backend, backend.jobs.CancelJob, query)
    return api.CancelRouteJobResponse(job=cancelled.job)


async def _as_owner(backend: Backend, method: "grpc.aio.UnaryUnaryMultiCallable[Q, A]", request: Q) -> A:
    """A job lasts a day at most, so it keeps the id of a guest who has since signed in."""
    try:
        return await call(method, request)
    except NotFound:
        query = ListMergedGuestsRequest(account=request.player, limit=MAX_MERGED_GUESTS)
        for guest in (await call(backend.directory.ListMergedGuests, query)).guests:
            request.player = guest
            with suppress(NotFound):
                return await call(method, request)
        raise
