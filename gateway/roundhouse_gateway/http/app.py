"""The web application: the API, its description, the web client, and what operators ask of a gateway."""

import json
from collections.abc import Awaitable, Callable
from ipaddress import ip_address

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from roundhouse_gateway.api.calls import public_calls
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.gauges import Gauges
from roundhouse_gateway.health import Health
from roundhouse_gateway.http import openapi, reference
from roundhouse_gateway.http.answers import failure
from roundhouse_gateway.http.cors import with_cors
from roundhouse_gateway.http.etags_and_compression import Compression, ETags
from roundhouse_gateway.http.routes import api_routes
from roundhouse_gateway.http.shortcut import Shortcut
from roundhouse_gateway.http.unsubscribe import unsubscribe_route
from roundhouse_gateway.problems import WrongVerb
from roundhouse_gateway.web import client_routes
from roundhouse_kernel.errors import NotFound, Unavailable
from roundhouse_runtime.settings import Settings


def application(backend: Backend, health: Health, gauges: Gauges, settings: Settings) -> ASGIApp:
    calls = public_calls()
    bindings = [call.binding for call in calls]
    description = openapi.describe(bindings)
    api, sockets = api_routes(calls, backend)
    routes = [
        *api,
        *sockets,
        unsubscribe_route(calls, backend),
        *client_routes(),
        _page("/openapi.json", json.dumps(description).encode(), "application/json"),
        *(_page(path, page.encode(), "text/html") for path, page in reference.pages(description).items()),
        _page(reference.STYLE_PATH, reference.STYLE, "text/css"),
        _probe("/livez"),
        _probe("/healthz", health.require_storage),
        _probe("/readyz", health.require_every_part),
        *([_metrics(gauges, settings)] if settings.public_metrics != "off" else []),
    ]
    app = Starlette(routes=routes, exception_handlers={404: _unknown_path, 405: _wrong_verb})
    app.router.redirect_slashes = False
    origins = settings.variables.get("ROUNDHOUSE_CORS_ORIGINS", "")
    return with_cors(Compression(ETags(Shortcut(api, app))), origins, bindings)


def _page(path: str, content: bytes, media_type: str) -> Route:
    async def page(request: Request) -> Response:
        return Response(content, media_type=media_type)

    return Route(path, page)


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
    for_anybody = settings.public_metrics == "on"

    async def metrics(request: Request) -> Response:
        if not (for_anybody or _is_local(request)):
            raise HTTPException(404)
        await gauges.refresh()
        return Response(generate_latest(), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    return Route("/metrics", metrics)


def _is_local(request: Request) -> bool:
    """A proxy on this machine also calls from loopback, but says for whom."""
    forwarded = any(name in request.headers for name in ("x-forwarded-for", "forwarded", "x-real-ip"))
    return not forwarded and request.client is not None and ip_address(request.client.host).is_loopback


async def _unknown_path(request: Request, error: Exception) -> Response:
    return failure(NotFound("unknown_path", "There is no such path. /openapi.json lists them all."))


async def _wrong_verb(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException) and error.headers
    response = failure(
        WrongVerb("wrong_method", "This path takes {allowed}.", allowed=error.headers["Allow"])
    )
    response.headers.update(error.headers)
    return response
