"""The web client, as gateway/web builds it into static/."""

import gzip
from functools import cache
from importlib.resources import files
from pathlib import PurePath

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from roundhouse_gateway.http.negotiation import wants_gzip

# The first segments of the paths that the client draws itself: see Pages.tsx.
SECTIONS = ("account", "games", "learn", "players", "ratings", "routes", "tournaments")

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def client_routes() -> list[Route]:
    bundle = {file.name: file.read_bytes() for file in files(__package__).joinpath("static").iterdir()}
    page = bundle.pop("index.html")
    paths = ["/", *(f"/{section}{rest}" for section in SECTIONS for rest in ("", "/{rest:path}"))]
    return [
        *(_file(path, "index.html", page) for path in paths),
        *(_file(f"/web/{name}", name, content) for name, content in bundle.items()),
    ]


def _file(path: str, name: str, content: bytes) -> Route:
    # A part is named by its content. The rest is checked against its ETag at each visit.
    caching = "public, max-age=31536000, immutable" if name.startswith("part-") else "public, no-cache"
    headers = HEADERS | {"Cache-Control": caching}
    media_type = MEDIA_TYPES[PurePath(name).suffix]

    async def file(request: Request) -> Response:
        if wants_gzip(request.scope):
            return Response(
                _packed(content), headers=headers | {"Content-Encoding": "gzip"}, media_type=media_type
            )
        return Response(content, headers=headers, media_type=media_type)

    return Route(path, file)


@cache
def _packed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
