"""/docs: Redoc, which renders /openapi.json. scripts/fetch_redoc.py writes its bundle into this package."""

import gzip
from importlib.resources import files

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from roundhouse_gateway.http.negotiation import wants_gzip

# Redoc adds two style elements: an empty one that it fills through the CSSOM, and one for its scroll bars.
# Its search runs in a worker, which it loads from a blob.
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; worker-src blob:; "
    "style-src 'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=' "
    "'sha256-QMIg+bpjm3JdElJ388KYke01izlUW0UoNOeKjpMxdgc='; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "public, no-cache",
}


def reference_routes() -> list[Route]:
    """Every link is relative, so that the page works behind a proxy's path prefix."""
    page, script = (files(__package__).joinpath(name).read_bytes() for name in ("index.html", "redoc.js.gz"))

    async def serve_script(request: Request) -> Response:
        if wants_gzip(request.scope):
            return Response(script, 200, HEADERS | {"Content-Encoding": "gzip"}, "text/javascript")
        return Response(gzip.decompress(script), 200, HEADERS, "text/javascript")

    async def serve_page(request: Request) -> Response:
        return HTMLResponse(page, headers=HEADERS)

    return [Route("/docs", serve_page), Route("/docs/redoc.js", serve_script)]
