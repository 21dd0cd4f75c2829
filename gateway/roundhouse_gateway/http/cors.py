"""Which web pages may call the API from a browser."""

import re
from collections.abc import Sequence

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from roundhouse_runtime.http_binding import Binding
from roundhouse_runtime.settings import SettingsError

ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[^/?#@*]+")
ALLOWED_HEADERS = ("Authorization", "Cache-Control", "Content-Type", "If-None-Match", "X-Request-Id")
EXPOSED_HEADERS = ("Allow", "ETag", "Retry-After", "WWW-Authenticate", "X-Request-Id")


def with_cors(app: ASGIApp, setting: str, calls: Sequence[Binding]) -> ASGIApp:
    """Allows only the listed origins. The API uses no cookies, so it allows no credentials."""
    origins = [origin.removesuffix("/") for origin in setting.lower().replace(",", " ").split()]
    for origin in origins:
        if not ORIGIN.fullmatch(origin):
            raise SettingsError(
                f"ROUNDHOUSE_CORS_ORIGINS must list origins such as https://example.org, not {origin!r}."
            )
    if not origins:
        return app
    return CORSMiddleware(
        app,
        allow_origins=origins,
        allow_methods=sorted({"HEAD", *(call.http.verb for call in calls)}),
        allow_headers=[*ALLOWED_HEADERS, *{header for call in calls for header in call.headers}],
        expose_headers=EXPOSED_HEADERS,
    )
