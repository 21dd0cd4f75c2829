"""Reads a request's headers and query. Starlette's `Request` scans all headers at each lookup."""

from urllib.parse import parse_qsl

from starlette.types import Scope

BODY_COMPLETE = "roundhouse.body_complete"
"""A scope key that the connection sets once the whole body has arrived."""
_LIST_HEADERS = b"accept", b"accept-encoding", b"content-encoding", b"if-none-match", b"x-forwarded-for"


def header(scope: Scope, name: str) -> str | None:
    """`name` is in lower case. A repeated header is joined if it is a list; otherwise the first counts."""
    headers: dict[bytes, bytes] | None = scope.get("roundhouse.headers")
    if headers is None:
        headers = scope["roundhouse.headers"] = dict(scope["headers"])
        if len(headers) < len(scope["headers"]):
            lists: dict[bytes, list[bytes]] = {}
            for each, value in scope["headers"]:
                lists.setdefault(each, []).append(value)
            headers.update(
                (each, b", ".join(values) if each in _LIST_HEADERS else values[0])
                for each, values in lists.items()
            )
    found = headers.get(name.encode())
    return None if found is None else found.decode("latin-1")


def query(scope: Scope) -> dict[str, str]:
    return dict(parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True))


def origin(scope: Scope) -> tuple[str, list[str]]:
    """The peer's address and the X-Forwarded-For values."""
    forwarded = header(scope, "x-forwarded-for")
    return scope["client"][0] if scope["client"] else "", [] if forwarded is None else [forwarded]
