"""An HTTP request, as little of it as the API reads. Starlette's searches the headers anew for each one."""

from urllib.parse import parse_qsl

from starlette.types import Scope

WHOLE = "roundhouse.whole"
"""The connection sets this in a request's scope once all of the body has come."""
_LISTS = b"accept", b"accept-encoding", b"content-encoding", b"if-none-match", b"x-forwarded-for"


def header(scope: Scope, name: str) -> str | None:
    """`name` is in lower case. Of a header that is repeated the first counts, unless it is a list."""
    headers: dict[bytes, bytes] | None = scope.get("roundhouse.headers")
    if headers is None:
        headers = scope["roundhouse.headers"] = dict(scope["headers"])
        if len(headers) < len(scope["headers"]):
            lists: dict[bytes, list[bytes]] = {}
            for each, value in scope["headers"]:
                lists.setdefault(each, []).append(value)
            headers.update(
                (each, b", ".join(values) if each in _LISTS else values[0]) for each, values in lists.items()
            )
    found = headers.get(name.encode())
    return None if found is None else found.decode("latin-1")


def query(scope: Scope) -> dict[str, str]:
    return dict(parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True))


def origin(scope: Scope) -> tuple[str, list[str]]:
    """The peer, and those for whom it claims to speak."""
    forwarded = header(scope, "x-forwarded-for")
    return scope["client"][0] if scope["client"] else "", [] if forwarded is None else [forwarded]
