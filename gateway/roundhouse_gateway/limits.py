"""Limits on the size and duration of a request."""

from roundhouse_gateway.problems import TooLarge
from roundhouse_kernel.http_binding import Binding

LARGEST_HEAD = 32 * 2**10
HEAD_SECONDS = 10
MOST_PIPELINED = 64
"""Pipelined requests that may queue on one HTTP connection."""
LARGEST_BODY = 64 * 2**10
LARGER_BODIES = {
    "AddEntrants": 2**19,
    "FindGraphRoutes": 2**20,
    "ImportGame": 4 * 2**20,
    "CreateRouteJob": 16 * 2**20,
}
BODY_SECONDS = 10
SLOWEST_BYTES_A_SECOND = 32 * 2**10
"""The deadline for an HTTP body moves a second later for each such number of bytes received."""


def require_within_limit(call: Binding, size: int) -> None:
    limit = LARGER_BODIES.get(call.name, LARGEST_BODY)
    if size > limit:
        raise TooLarge("body_too_large", "The body may be {most} bytes at most.", most=limit)
