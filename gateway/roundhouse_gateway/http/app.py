"""The ASGI application: the API, its reference, the web client, probes and metrics."""

import json
from collections.abc import Awaitable, Callable
from ipaddress import ip_address

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from roundhouse_gateway.api.calls import public_calls
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.http import openapi
from roundhouse_gateway.http.cors import with_cors
from roundhouse_gateway.http.etags_and_compression import with_etags_and_compression
from roundhouse_gateway.http.reference import reference_routes
from roundhouse_gateway.http.responses import failure
from roundhouse_gateway.http.routes import api_routes
from roundhouse_gateway.http.unsubscribe import unsubscribe_route
from roundhouse_gateway.http.web_client import client_routes
from roundhouse_gateway.monitoring.gauges import Gauges
from roundhouse_gateway.monitoring.health import HealthChecker
from roundhouse_gateway.problems import WrongMethod
from roundhouse_kernel.errors import NotFound, Unavailable
from roundhouse_runtime.settings import Settings

BUSIEST_PATHS = {"/v1/games/{id}/moves": 0, "/v1/games/{id}": 1, "/v1/games/{id}/events": 2, "/v1/routes": 3}


def application(backend: Backend, health: HealthChecker, gauges: Gauges, settings: Settings) -> ASGIApp:
    calls = public_calls()
    bindings = [call.binding for call in calls]
    description = json.dumps(openapi.describe(bindings)).encode()
    api, websockets = api_routes(calls, backend)

    async def serve_description(request: Request) -> Response:
        return Response(description, media_type="application/json")

    routes = [
        *api,
        unsubscribe_route(calls, backend),
        *client_routes(),
        *reference_routes(),
        Route("/openapi.json", serve_description),
        _probe("/livez"),
        _probe("/healthz", health.require_storage),
        _probe("/readyz", health.require_every_part),
        *([_metrics(gauges, settings)] if settings.public_metrics != "off" else []),
    ]
    # The router tries one route after another, so the busiest paths come first.
    # Every endpoint reports its own errors, so `Starlette` and its two error middlewares are not needed.
    in_order = sorted(routes, key=lambda route: BUSIEST_PATHS.get(route.path, len(BUSIEST_PATHS)))
    router = Router(
        [*in_order, *websockets, *map(_wrong_method, routes)], redirect_slashes=False, default=_unknown_path
    )
    return with_cors(with_etags_and_compression(router), settings.cors_origins, bindings)


def _probe(path: str, *checks: Callable[[], Awaitable[None]]) -> Route:
    async def probe(request: Request) -> Response:
        try:
            for check in checks:
                await check()
        except Unavailable as outage:
            return failure(outage)
        return JSONResponse({"status": "ok"})

    return Route(path, probe)


def _metrics(gauges: Gauges, settings: Settings) -> Route:
    is_public = settings.public_metrics == "on"

    async def metrics(request: Request) -> Response:
        if not (is_public or _is_local(request)):
            return _not_found()
        await gauges.refresh()
        return Response(generate_latest(), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    return Route("/metrics", metrics)


def _is_local(request: Request) -> bool:
    """A proxy on this machine also connects from loopback, but adds a forwarding header."""
    forwarded = any(name in request.headers for name in ("x-forwarded-for", "forwarded", "x-real-ip"))
    return not forwarded and request.client is not None and ip_address(request.client.host).is_loopback


def _not_found() -> Response:
    return failure(NotFound("unknown_path", "There is no such path. /openapi.json lists them all."))


async def _unknown_path(scope: Scope, receive: Receive, send: Send) -> None:
    response = WebSocketClose() if scope["type"] == "websocket" else _not_found()
    await response(scope, receive, send)


def _wrong_method(route: Route) -> Route:
    """A route that refuses any method at this path. It is tried after all the real ones."""
    allowed = ", ".join(sorted(route.methods or ()))
    response = failure(WrongMethod("wrong_method", "This path takes {allowed}.", allowed=allowed))
    response.headers["Allow"] = allowed
    return Route(route.path, response)
