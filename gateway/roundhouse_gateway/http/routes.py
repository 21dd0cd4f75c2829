"""A route for each path that the proto declares."""

import logging
import time
from collections import defaultdict
from collections.abc import Sequence

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from roundhouse_events.errors import Malformed, Unauthenticated, internal_error
from roundhouse_events.play.words import Refusal
from roundhouse_gateway import metrics
from roundhouse_gateway.api.calls import Call, bearer_token
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.http import answers
from roundhouse_gateway.http.requests import bind, origin
from roundhouse_gateway.http.streams import Stream
from roundhouse_gateway.problems import RefusedAtTable

logger = logging.getLogger(__name__)


def api_routes(calls: Sequence[Call], backend: Backend) -> list[BaseRoute]:
    by_path: dict[str, list[Call]] = defaultdict(list)
    for call in calls:
        by_path[call.binding.http.path].append(call)
    return [
        *(_route(path, sharing, backend) for path, sharing in by_path.items()),
        *(_socket_route(call, backend) for call in calls if call.binding.method.server_streaming),
    ]


def _route(path: str, calls: Sequence[Call], backend: Backend) -> Route:
    plain = {call.binding.http.verb: call for call in calls if not call.binding.method.server_streaming}
    live = {call.binding.http.verb: call for call in calls if call.binding.method.server_streaming}

    async def endpoint(request: Request) -> Response:
        if request.method in live and "text/event-stream" in request.headers.get("accept", "").lower():
            call = live[request.method]
        else:
            call = plain["GET" if request.method == "HEAD" else request.method]
        start = time.perf_counter()
        response = await _answer(call, backend, request)
        metrics.count(call.binding, response.status_code, start)
        return response

    return Route(path, endpoint, methods=list(plain))


def _socket_route(call: Call, backend: Backend) -> WebSocketRoute:
    """A handshake is a GET, and is checked and refused as any other."""

    async def endpoint(socket: WebSocket) -> None:
        start = time.perf_counter()
        response = await _answer(call, backend, Request({**socket.scope, "type": "http", "method": "GET"}))
        metrics.count(call.binding, response.status_code, start)
        await response(socket.scope, socket.receive, socket.send)

    return WebSocketRoute(call.binding.http.path, endpoint)


async def _token(call: Call, backend: Backend, request: Request) -> str | None:
    if call.binding.method.server_streaming and (ticket := request.query_params.get("ticket")):
        return await backend.tickets.redeem(ticket)
    return bearer_token(request.headers.get("authorization"))


async def _answer(call: Call, backend: Backend, request: Request) -> Response:
    try:
        token = await _token(call, backend, request)
        await backend.gate.admit(call.binding, token, *origin(request))
        caller = await call.caller(backend, token)
        result = await call.answer(backend, await bind(call.binding, request), caller, token)
        if call.binding.method.server_streaming:
            return Stream(result, backend.pace)
        return answers.success(call.binding, result)
    except Unauthenticated as refusal:
        return answers.failure(await backend.gate.count_failure(refusal, *origin(request)))
    except (Refusal, RefusedAtTable) as refusal:
        return answers.failure(refusal)
    except ClientDisconnect:
        return answers.failure(Malformed("body_cut_short", "The connection closed before the body's end."))
    except Exception:
        logger.exception("%s failed", call.binding.method.name)
        return answers.failure(internal_error())
