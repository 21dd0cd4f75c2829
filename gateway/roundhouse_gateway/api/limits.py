"""Limits on the size and duration of a request."""

from roundhouse_gateway.problems import TooLarge
from roundhouse_runtime.http_binding import Binding

MAX_HEAD_BYTES = 32 * 2**10
HEAD_SECONDS = 10
MAX_PIPELINED = 64
"""Pipelined requests that may queue on one HTTP connection."""
MAX_BODY_BYTES = 64 * 2**10
MAX_BODY_BYTES_BY_CALL = {
    "AddEntrants": 2**19,
    "FindGraphRoutes": 2**20,
    "FindHexRoutes": 2**20,
    "ImportGame": 4 * 2**20,
    "PreviewSheet": 4 * 2**20,
    "CreateRouteJob": 16 * 2**20,
}
BODY_SECONDS = 10
MIN_BYTES_PER_SECOND = 32 * 2**10
"""The deadline for an HTTP body moves a second later for each such number of bytes received."""


def require_within_limit(call: Binding, size: int) -> None:
    limit = MAX_BODY_BYTES_BY_CALL.get(call.name, MAX_BODY_BYTES)
    if size > limit:
        raise TooLarge("body_too_large", "The body may be {most} bytes at most.", most=limit)
