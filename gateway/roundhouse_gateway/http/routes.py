"""A route for each path that the proto declares."""

import logging
import time
from collections import defaultdict
from collections.abc import Sequence

from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import Receive, Scope, Send

from roundhouse_gateway import metrics
from roundhouse_gateway.api.calls import Call, bearer_token
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.http import answers, disconnects
from roundhouse_gateway.http.incoming import header, origin, query
from roundhouse_gateway.http.negotiation import wants_events
from roundhouse_gateway.http.requests import bind
from roundhouse_gateway.http.streams import Stream
from roundhouse_gateway.problems import RefusedAtTable
from roundhouse_kernel.errors import Malformed, Unauthenticated, internal_error
from roundhouse_kernel.messages import Refusal

logger = logging.getLogger(__name__)


def api_routes(calls: Sequence[Call], backend: Backend) -> tuple[list[Route], list[WebSocketRoute]]:
    by_path: dict[str, list[Call]] = defaultdict(list)
    for call in calls:
        by_path[call.binding.http.path].append(call)
    endpoints = {path: _Endpoint(sharing, backend) for path, sharing in by_path.items()}
    return (
        [Route(path, endpoint, methods=list(endpoint.plain)) for path, endpoint in endpoints.items()],
        [WebSocketRoute(path, endpoint) for path, endpoint in endpoints.items() if endpoint.live],
    )


class _Endpoint:
    """The calls that share a path. A WebSocket's handshake is a GET, and is checked as any other."""

    def __init__(self, calls: Sequence[Call], backend: Backend) -> None:
        self.plain = {c.binding.http.verb: c for c in calls if not c.binding.streams}
        self.live = {c.binding.http.verb: c for c in calls if c.binding.streams}
        self._backend = backend

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        verb = scope.get("method", "GET")
        if verb in self.live and (scope["type"] == "websocket" or wants_events(scope)):
            call = self.live[verb]
        else:
            call = self.plain["GET" if verb == "HEAD" else verb]
        start = time.perf_counter()
        response = await _answer(call, self._backend, scope, receive)
        metrics.count(call.binding, response.status_code, start)
        await response(scope, receive, send)


async def _answer(call: Call, backend: Backend, scope: Scope, receive: Receive) -> Response:
    binding = call.binding
    try:
        if binding.streams and (ticket := query(scope).get("ticket")):
            token: str | None = await backend.tickets.redeem(ticket)
        else:
            token = bearer_token(header(scope, "authorization"))
        await backend.gate.admit(binding, token, *origin(scope))
        caller = await call.caller(backend, token)
        answer = call.answer(backend, await bind(binding, scope, receive), caller, token)
        result = await (
            disconnects.while_connected(scope, answer) if disconnects.stops_on_disconnect(binding) else answer
        )
        return Stream(result, backend.pace) if binding.streams else answers.success(binding, result)
    except Unauthenticated as refusal:
        return answers.failure(await backend.gate.count_failure(refusal, *origin(scope)))
    except (Refusal, RefusedAtTable) as refusal:
        return answers.failure(refusal)
    except disconnects.Disconnected:
        return Response(status_code=disconnects.CLIENT_CLOSED_REQUEST)
    except ClientDisconnect:
        return answers.failure(Malformed("body_cut_short", "The connection closed before the body's end."))
    except Exception:
        logger.exception("%s failed", binding.name)
        return answers.failure(internal_error())
