"""Middleware for conditional requests and gzip.

An ETag is a hash of the caller's own response, so it reveals nothing that the response does not.
"""

from collections.abc import Awaitable
from hashlib import blake2b
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from roundhouse_gateway.http.incoming import header
from roundhouse_gateway.http.negotiation import wants_gzip

MIN_COMPRESSED_BYTES = 1024


def with_etags_and_compression(app: ASGIApp) -> ASGIApp:
    def tagged(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope.get("method") in ("GET", "HEAD"):
            send = _tagging(send, header(scope, "if-none-match") or "")
        return app(scope, receive, send)

    gzipped = GZipMiddleware(tagged, MIN_COMPRESSED_BYTES, compresslevel=4)

    def negotiate(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        # The response to a move is a few bytes, so it is spared the cost of the gzip middleware.
        is_move = scope.get("method") == "POST" and scope["path"].endswith("/moves")
        compress = scope["type"] == "http" and not is_move and wants_gzip(scope)
        return (gzipped if compress else tagged)(scope, receive, send)

    return negotiate


def _tagging(send: Send, known_tags: str) -> Send:
    pending: list[Message] = []

    async def tagging(message: Message) -> None:
        if _starts_sized_response(message):
            pending.append(message)
            return
        if pending:
            start = pending.pop()
            headers = MutableHeaders(scope=start)
            if _matches(_tag(headers, message["body"]), known_tags):
                start["status"], message["body"] = HTTPStatus.NOT_MODIFIED, b""
                del headers["Content-Length"], headers["Content-Type"]
            await send(start)
        await send(message)

    return tagging


def _starts_sized_response(message: Message) -> bool:
    """True for a 200 with a Content-Length, which excludes streams."""
    return (
        message["type"] == "http.response.start"
        and message["status"] == HTTPStatus.OK
        and "content-length" in Headers(raw=message["headers"])
    )


def _tag(headers: MutableHeaders, body: bytes) -> str:
    """The tag is weak, because it stands for the gzipped body too."""
    if headers.get("Cache-Control", "no-store") == "no-store":
        headers["Cache-Control"] = "private, no-cache"
        headers.add_vary_header("Authorization")
    headers.add_vary_header("Accept")
    headers.add_vary_header("Accept-Encoding")
    return headers.setdefault("ETag", f'W/"{blake2b(body, digest_size=16).hexdigest()}"')


def _matches(tag: str, known_tags: str) -> bool:
    known = {each.strip().removeprefix("W/") for each in known_tags.split(",")}
    return "*" in known or tag.removeprefix("W/") in known
