"""The web client, as gateway/web builds it into web/static."""

import gzip
from functools import cache
from importlib.resources import files
from pathlib import PurePath

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from roundhouse_gateway.http.negotiation import wants_gzip
from roundhouse_kernel.titles import registry

# The first segments of the paths that the client renders: see Pages.tsx.
SECTIONS = ("account", "games", "learn", "players", "ratings", "routes", "tournaments")

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".json": "application/json",
}


def client_routes() -> list[Route]:
    bundle = {
        file.name: file.read_bytes() for file in files("roundhouse_gateway").joinpath("web/static").iterdir()
    }
    page = bundle.pop("index.html")
    if scripts := [title.walkthrough for title in registry().values() if title.walkthrough]:
        bundle["walkthrough.json"] = scripts[0]
    paths = ["/", *(f"/{section}{rest}" for section in SECTIONS for rest in ("", "/{rest:path}"))]
    return [
        *(_file_route(path, "index.html", page) for path in paths),
        *(_file_route(f"/web/{name}", name, content) for name, content in bundle.items()),
    ]


def _file_route(path: str, name: str, content: bytes) -> Route:
    # A part's name is a hash of its content. Other files are revalidated by ETag at each visit.
    cache_control = "public, max-age=31536000, immutable" if name.startswith("part-") else "public, no-cache"
    headers = HEADERS | {"Cache-Control": cache_control}
    media_type = MEDIA_TYPES[PurePath(name).suffix]

    async def file(request: Request) -> Response:
        if wants_gzip(request.scope):
            return Response(
                _gzipped(content), headers=headers | {"Content-Encoding": "gzip"}, media_type=media_type
            )
        return Response(content, headers=headers, media_type=media_type)

    return Route(path, file)


@cache
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
