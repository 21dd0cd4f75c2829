"""Fewer bytes on the wire: no body that the client holds already, and gzip for large ones."""

from hashlib import blake2b
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from roundhouse_gateway.http.incoming import header
from roundhouse_gateway.http.negotiation import wants_gzip

SMALLEST_COMPRESSED = 1024


class Compression:
    def __init__(self, app: ASGIApp) -> None:
        self._plain = app
        self._gzipped = GZipMiddleware(app, SMALLEST_COMPRESSED, compresslevel=4)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wanted = scope["type"] == "http" and wants_gzip(scope)
        await (self._gzipped if wanted else self._plain)(scope, receive, send)


class ETags:
    """A tag is a hash of the caller's own answer, so it tells them nothing that the answer does not."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["method"] in ("GET", "HEAD"):
            send = _tagging(send, header(scope, "if-none-match") or "")
        await self._app(scope, receive, send)


def _tagging(send: Send, known_tags: str) -> Send:
    held: list[Message] = []

    async def tagging(message: Message) -> None:
        if _starts_whole_answer(message):
            held.append(message)
            return
        if held:
            start = held.pop()
            headers = MutableHeaders(scope=start)
            if _is_among(_tag(headers, message["body"]), known_tags):
                start["status"], message["body"] = HTTPStatus.NOT_MODIFIED, b""
                del headers["Content-Length"], headers["Content-Type"]
            await send(start)
        await send(message)

    return tagging


def _starts_whole_answer(message: Message) -> bool:
    """A stream states no length."""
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


def _is_among(tag: str, known_tags: str) -> bool:
    known = {each.strip().removeprefix("W/") for each in known_tags.split(",")}
    return "*" in known or tag.removeprefix("W/") in known
