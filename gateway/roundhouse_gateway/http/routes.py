"""A route for each path that the proto declares."""

import logging
import time
from collections import defaultdict
from collections.abc import Sequence

from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import Receive, Scope, Send

from roundhouse_gateway.api.calls import PublicCall, bearer_token
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.http import disconnects, responses
from roundhouse_gateway.http.incoming import header, origin, query
from roundhouse_gateway.http.negotiation import wants_events
from roundhouse_gateway.http.requests import bind
from roundhouse_gateway.http.streams import StreamResponse
from roundhouse_gateway.monitoring import metrics
from roundhouse_gateway.problems import RefusalWithNames
from roundhouse_kernel.errors import Malformed, Unauthenticated, internal_error
from roundhouse_kernel.messages import Refusal

logger = logging.getLogger(__name__)


def api_routes(calls: Sequence[PublicCall], backend: Backend) -> tuple[list[Route], list[WebSocketRoute]]:
    by_path: dict[str, list[PublicCall]] = defaultdict(list)
    for call in calls:
        by_path[call.binding.http.path].append(call)
    endpoints = {path: _Endpoint(same_path, backend) for path, same_path in by_path.items()}
    return (
        [Route(path, endpoint, methods=list(endpoint.unary)) for path, endpoint in endpoints.items()],
        [WebSocketRoute(path, endpoint) for path, endpoint in endpoints.items() if endpoint.streaming],
    )


class _Endpoint:
    """The calls that share a path. A WebSocket's handshake is a GET, and is checked as any other."""

    def __init__(self, calls: Sequence[PublicCall], backend: Backend) -> None:
        self.unary = {c.binding.http.verb: c for c in calls if not c.binding.streams}
        self.streaming = {c.binding.http.verb: c for c in calls if c.binding.streams}
        self._backend = backend

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        verb = scope.get("method", "GET")
        if verb in self.streaming and (scope["type"] == "websocket" or wants_events(scope)):
            call = self.streaming[verb]
        else:
            call = self.unary["GET" if verb == "HEAD" else verb]
        start = time.perf_counter()
        response = await _respond(call, self._backend, scope, receive)
        metrics.record_call(call.binding, response.status_code, start)
        await response(scope, receive, send)


async def _respond(call: PublicCall, backend: Backend, scope: Scope, receive: Receive) -> Response:
    binding = call.binding
    try:
        if binding.streams and (ticket := query(scope).get("ticket")):
            token: str | None = await backend.tickets.redeem(ticket)
        else:
            token = bearer_token(header(scope, "authorization"))
        await backend.limiter.admit(binding, token, *origin(scope))
        caller = await call.authenticate(backend, token)
        answer = call.answer(backend, await bind(binding, scope, receive), caller, token)
        result = await (
            disconnects.while_connected(scope, answer) if disconnects.stops_on_disconnect(binding) else answer
        )
        return (
            StreamResponse(result, backend.stream_timing)
            if binding.streams
            else responses.success(binding, result)
        )
    except Unauthenticated as refusal:
        return responses.failure(await backend.limiter.count_failure(refusal, *origin(scope)))
    except (Refusal, RefusalWithNames) as refusal:
        return responses.failure(refusal)
    except disconnects.Disconnected:
        return Response(status_code=disconnects.CLIENT_CLOSED_REQUEST)
    except ClientDisconnect:
        return responses.failure(Malformed("body_cut_short", "The connection closed before the body's end."))
    except Exception:
        logger.exception("%s failed", binding.name)
        return responses.failure(internal_error())
