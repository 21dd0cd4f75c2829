"""A gRPC method for each public call."""

import asyncio
import logging
import time
from http import HTTPStatus
from typing import Any, NoReturn
from urllib.parse import unquote

import grpc
from google.protobuf.message import Message

from roundhouse_gateway.api.calls import PublicCall, bearer_token, read_message
from roundhouse_gateway.api.limits import require_within_limit
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.live.items import SharedItem
from roundhouse_gateway.live.listeners import LISTENERS
from roundhouse_gateway.monitoring import metrics
from roundhouse_gateway.problems import RefusalWithNames, problem, retry_after
from roundhouse_kernel import json_codec
from roundhouse_kernel.errors import Unauthenticated, internal_error, service_unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1.problem_pb2 import Problem
from roundhouse_runtime.http_binding import Binding
from roundhouse_runtime.telemetry.request_context import RequestContext, request_id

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


def method(call: PublicCall, backend: Backend) -> "grpc.RpcMethodHandler[bytes, bytes]":
    """The handler takes raw bytes, so that an oversized or unreadable request also gets a problem."""

    async def unary(data: bytes, context: Context) -> bytes:
        with _request_context(call, context):
            response: Message = await _respond(call, backend, data, context)
        return response.SerializeToString()

    async def streaming(data: bytes, context: Context) -> None:
        with _request_context(call, context):
            await relay(await _respond(call, backend, data, context), context)

    async def relay(responses: Any, context: Context) -> None:
        until_drain = asyncio.timeout(None)
        try:
            async with until_drain:
                with LISTENERS.track("grpc", lambda: until_drain.reschedule(0)):
                    async for response in responses:
                        async with asyncio.timeout(backend.stream_timing.stall_timeout):
                            await context.write(SharedItem.of(response).binary)
        except TimeoutError:
            if until_drain.expired():
                await _refuse(context, problem(service_unavailable()))
            return  # The listener has stopped reading. It can resume after the end of the stream.
        except Exception as error:
            await _refuse(context, _problem(call, error))

    if call.binding.streams:
        return grpc.unary_stream_rpc_method_handler(streaming)
    return grpc.unary_unary_rpc_method_handler(unary)


def _request_context(call: PublicCall, context: Context) -> RequestContext:
    given = dict(tuple(context.invocation_metadata() or ())).get(REQUEST_ID, "")
    work = RequestContext.for_client(call.binding.name, str(given))
    context.set_trailing_metadata(((REQUEST_ID, work.id),))
    return work


async def _respond(call: PublicCall, backend: Backend, data: bytes, context: Context) -> Any:
    start = time.perf_counter()
    credentials = dict(tuple(context.invocation_metadata() or ())).get("authorization")
    token = bearer_token(None if credentials is None else str(credentials))
    try:
        await backend.limiter.admit(call.binding, token, *_origin(context))
        caller = await call.authenticate(backend, token)
        result = await call.answer(backend, _request(call.binding, data), caller, token)
    except Exception as error:
        if isinstance(error, Unauthenticated):
            error = await backend.limiter.count_failure(error, *_origin(context))
        details = _problem(call, error)
        metrics.record_call(call.binding, details.status, start)
        await _refuse(context, details)
    metrics.record_call(call.binding, call.binding.status, start)
    return result


def _origin(context: Context) -> tuple[str, list[str]]:
    """The peer's address, which gRPC writes as `ipv4:HOST:PORT`, and the X-Forwarded-For values."""
    metadata = tuple(context.invocation_metadata() or ())
    forwarded_for = [str(value) for key, value in metadata if key == "x-forwarded-for"]
    return unquote(context.peer().partition(":")[2]), forwarded_for


def _request(call: Binding, data: bytes) -> Message:
    require_within_limit(call, len(data))
    request = read_message(data, call.request)
    if call.body is not None and call.body.message_type is None:
        return request
    # The round trip drops unknown fields and enum values, so that the log holds only what JSON can express.
    return json_codec.from_document(json_codec.to_document(request), call.request())


def _problem(call: PublicCall, error: Exception) -> Problem:
    if isinstance(error, Refusal | RefusalWithNames):
        return problem(error)
    logger.error("%s failed", call.binding.name, exc_info=error)
    return problem(internal_error())


async def _refuse(context: Context, details: Problem) -> NoReturn:
    trailers: dict[str, str | bytes] = {PROBLEM_TRAILER: details.SerializeToString(), **retry_after(details)}
    trailers[REQUEST_ID] = request_id.get()
    await context.abort(CODES[details.status], details.detail, tuple(trailers.items()))
