"""Route jobs."""

from roundhouse_events.play.words import Refusal
from roundhouse_events.rpc import call
from roundhouse_gateway.backend import PROMPT, Backend
from roundhouse_proto.api.v1 import jobs_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.routes.v1 import jobs_pb2

READING_SECONDS = 30.0
USUAL_PAGE = 200
LONGEST_PAGE = 500


async def create_route_job(
    backend: Backend, request: api.CreateRouteJobRequest, caller: Player
) -> api.CreateRouteJobResponse:
    file = jobs_pb2.CreateJobRequest(
        player=caller.id, file=request.file, idempotency_key=request.idempotency_key
    )
    return api.CreateRouteJobResponse(job=(await call(backend.jobs.CreateJob, file, READING_SECONDS)).job)


async def get_route_job(
    backend: Backend, request: api.GetRouteJobRequest, caller: Player
) -> api.GetRouteJobResponse:
    found = await call(backend.jobs.GetJob, jobs_pb2.GetJobRequest(player=caller.id, id=request.id), PROMPT)
    return api.GetRouteJobResponse(job=found.job)


async def list_route_results(
    backend: Backend, request: api.ListRouteResultsRequest, caller: Player
) -> api.ListRouteResultsResponse:
    limit = request.limit if request.HasField("limit") else USUAL_PAGE
    if not 1 <= limit <= LONGEST_PAGE:
        raise Refusal("results_page_size", "`limit` is 1 to {most} results.", most=LONGEST_PAGE)
    if request.after < 0:
        raise Refusal("negative_result", "Results count from 1, so start after 0 or later.")
    question = jobs_pb2.ListResultsRequest(player=caller.id, id=request.id, after=request.after, limit=limit)
    return api.ListRouteResultsResponse(page=(await call(backend.jobs.ListResults, question, PROMPT)).page)


async def cancel_route_job(
    backend: Backend, request: api.CancelRouteJobRequest, caller: Player
) -> api.CancelRouteJobResponse:
    order = jobs_pb2.CancelJobRequest(player=caller.id, id=request.id)
    return api.CancelRouteJobResponse(job=(await call(backend.jobs.CancelJob, order, PROMPT)).job)
