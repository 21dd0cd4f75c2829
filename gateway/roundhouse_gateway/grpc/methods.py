"""A gRPC method for each public call."""

import asyncio
import logging
import time
from http import HTTPStatus
from typing import Any, NoReturn
from urllib.parse import unquote

import grpc
from google.protobuf.message import Message

from roundhouse_gateway import metrics
from roundhouse_gateway.api.calls import Call, bearer_token
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.binary import read_message
from roundhouse_gateway.limits import require_within_limit
from roundhouse_gateway.listeners import LISTENERS
from roundhouse_gateway.problems import RefusedAtTable, problem, retry_after
from roundhouse_gateway.shared_reads import SharedItem
from roundhouse_kernel import codec
from roundhouse_kernel.errors import Unauthenticated, internal_error, service_unavailable
from roundhouse_kernel.http_binding import Binding
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1.problem_pb2 import Problem
from roundhouse_runtime.telemetry.request_context import Work, request_id

Context = grpc.aio.ServicerContext[bytes, bytes]

PROBLEM_TRAILER = "roundhouse-problem-bin"
REQUEST_ID = "x-request-id"
CODES: dict[int, grpc.StatusCode] = {
    HTTPStatus.BAD_REQUEST: grpc.StatusCode.INVALID_ARGUMENT,
    HTTPStatus.UNAUTHORIZED: grpc.StatusCode.UNAUTHENTICATED,
    HTTPStatus.FORBIDDEN: grpc.StatusCode.PERMISSION_DENIED,
    HTTPStatus.NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    HTTPStatus.CONFLICT: grpc.StatusCode.ABORTED,
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: grpc.StatusCode.RESOURCE_EXHAUSTED,
    HTTPStatus.UNPROCESSABLE_ENTITY: grpc.StatusCode.FAILED_PRECONDITION,
    HTTPStatus.TOO_MANY_REQUESTS: grpc.StatusCode.RESOURCE_EXHAUSTED,
    HTTPStatus.INTERNAL_SERVER_ERROR: grpc.StatusCode.INTERNAL,
    HTTPStatus.SERVICE_UNAVAILABLE: grpc.StatusCode.UNAVAILABLE,
}

logger = logging.getLogger(__name__)


def method(call: Call, backend: Backend) -> "grpc.RpcMethodHandler[bytes, bytes]":
    """It takes the request as bytes, so that one which is too large or unreadable gets a problem too."""

    async def plain(data: bytes, context: Context) -> bytes:
        with _work(call, context):
            response: Message = await _answer(call, backend, data, context)
        return response.SerializeToString()

    async def live(data: bytes, context: Context) -> None:
        with _work(call, context):
            await relay(await _answer(call, backend, data, context), context)

    async def relay(responses: Any, context: Context) -> None:
        stay = asyncio.timeout(None)
        try:
            async with stay:
                with LISTENERS.listening("grpc", lambda: stay.reschedule(0)):
                    async for response in responses:
                        async with asyncio.timeout(backend.pace.patience):
                            await context.write(SharedItem.of(response).binary)
        except TimeoutError:
            if stay.expired():
                await _refuse(context, problem(service_unavailable()))
            return  # The listener has stopped reading. It can resume when it finds the end.
        except Exception as error:
            await _refuse(context, _problem(call, error))

    if call.binding.streams:
        return grpc.unary_stream_rpc_method_handler(live)
    return grpc.unary_unary_rpc_method_handler(plain)


def _work(call: Call, context: Context) -> Work:
    given = dict(tuple(context.invocation_metadata() or ())).get(REQUEST_ID, "")
    work = Work.for_client(call.binding.name, str(given))
    context.set_trailing_metadata(((REQUEST_ID, work.id),))
    return work


async def _answer(call: Call, backend: Backend, data: bytes, context: Context) -> Any:
    start = time.perf_counter()
    credentials = dict(tuple(context.invocation_metadata() or ())).get("authorization")
    token = bearer_token(None if credentials is None else str(credentials))
    try:
        await backend.gate.admit(call.binding, token, *_origin(context))
        caller = await call.caller(backend, token)
        result = await call.answer(backend, _request(call.binding, data), caller, token)
    except Exception as error:
        if isinstance(error, Unauthenticated):
            error = await backend.gate.count_failure(error, *_origin(context))
        details = _problem(call, error)
        metrics.count(call.binding, details.status, start)
        await _refuse(context, details)
    metrics.count(call.binding, call.binding.http.status or HTTPStatus.OK, start)
    return result


def _origin(context: Context) -> tuple[str, list[str]]:
    """The peer, which gRPC writes as `ipv4:HOST:PORT`, and those for whom it claims to speak."""
    metadata = tuple(context.invocation_metadata() or ())
    forwarded_for = [str(value) for key, value in metadata if key == "x-forwarded-for"]
    return unquote(context.peer().partition(":")[2]), forwarded_for


def _request(call: Binding, data: bytes) -> Message:
    require_within_limit(call, len(data))
    request = read_message(data, call.request)
    if call.body is not None and call.body.message_type is None:
        return request
    # Handlers, and so the log, get nothing that JSON could not have brought: no unknown field or enum value.
    return codec.from_document(codec.to_document(request), call.request())


def _problem(call: Call, error: Exception) -> Problem:
    if isinstance(error, Refusal | RefusedAtTable):
        return problem(error)
    logger.error("%s failed", call.binding.name, exc_info=error)
    return problem(internal_error())


async def _refuse(context: Context, details: Problem) -> NoReturn:
    trailers: dict[str, str | bytes] = {PROBLEM_TRAILER: details.SerializeToString(), **retry_after(details)}
    trailers[REQUEST_ID] = request_id.get()
    await context.abort(CODES[details.status], details.detail, tuple(trailers.items()))
