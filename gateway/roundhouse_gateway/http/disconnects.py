"""Stopping the work for a client that has hung up. Uvicorn would let it run on."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from starlette.types import Scope

from roundhouse_kernel.http_binding import Binding

T = TypeVar("T")

UNDER_WAY = "under_way"
"""In a connection's state: the timeouts that it sets off when it is lost."""
CLIENT_CLOSED_REQUEST = 499
"""Nobody receives it. Logs and metrics use the status that nginx does."""

_COSTLY_WRITES = {"ImportGame", "ForkGame", "CreateRouteJob"}


class Disconnected(Exception):
    pass


def stops_on_disconnect(call: Binding) -> bool:
    """A quick write, such as a move, is carried out even if its sender does not stay for the answer."""
    only_reads = call.http.verb == "GET" or call.request.DESCRIPTOR.file.name.endswith("/analysis.proto")
    return not call.streams and (only_reads or call.name in _COSTLY_WRITES)


async def while_connected(scope: Scope, work: Awaitable[T]) -> T:
    """Cancels the work, and so any call that it has made to a service, and raises Disconnected."""
    under_way: set[asyncio.Timeout] = scope["state"][UNDER_WAY]
    stay = asyncio.timeout(0 if scope["state"]["transport"].is_closing() else None)
    try:
        async with stay:
            under_way.add(stay)
            return await work
    except TimeoutError:
        if stay.expired():
            raise Disconnected from None
        raise
    finally:
        under_way.discard(stay)


def stop_all(under_way: set[asyncio.Timeout]) -> None:
    for stay in under_way:
        if not stay.expired():
            stay.reschedule(0)
