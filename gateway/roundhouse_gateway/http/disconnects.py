"""Cancels the work for a client that has disconnected. Uvicorn would let it run on."""

import asyncio
from collections.abc import Awaitable
from functools import cache
from typing import TypeVar

from starlette.types import Scope

from roundhouse_runtime.http_binding import Binding

T = TypeVar("T")

CANCEL_SCOPES = "cancel_scopes"
"""The key, in a connection's state, of the timeouts that expire when the connection is lost."""
CLIENT_CLOSED_REQUEST = 499
"""nginx's status for a client that has disconnected. It appears only in logs and metrics."""

_COSTLY_WRITES = {"ImportGame", "ForkGame", "CreateRouteJob"}


class Disconnected(Exception):
    pass


@cache
def stops_on_disconnect(call: Binding) -> bool:
    """A quick write, such as a move, completes even if its sender disconnects."""
    only_reads = call.http.verb == "GET" or call.request.DESCRIPTOR.file.name.endswith("/analysis.proto")
    return not call.streams and (only_reads or call.name in _COSTLY_WRITES)


async def while_connected(scope: Scope, work: Awaitable[T]) -> T:
    """On a disconnect, cancels the work with its calls to services, and raises Disconnected."""
    cancel_scopes: set[asyncio.Timeout] = scope["state"][CANCEL_SCOPES]
    timeout = asyncio.timeout(0 if scope["state"]["transport"].is_closing() else None)
    try:
        async with timeout:
            cancel_scopes.add(timeout)
            return await work
    except TimeoutError:
        if timeout.expired():
            raise Disconnected from None
        raise
    finally:
        cancel_scopes.discard(timeout)


def cancel_all(cancel_scopes: set[asyncio.Timeout]) -> None:
    for timeout in cancel_scopes:
        if not timeout.expired():
            timeout.reschedule(0)
