"""The caller's notification feed, in pages and live, read directly from the event store."""

import asyncio
from collections.abc import AsyncIterator

from roundhouse_eventstore.feeds import MAX_FEED_LENGTH, feed_stream
from roundhouse_gateway.api.cursors import checked_version, resume_after
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.live.shared_reads import RETRY_SECONDS
from roundhouse_kernel.errors import Unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1 import feed_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player

DEFAULT_PAGE_SIZE = 100


async def list_notices(
    backend: Backend, request: api.ListNoticesRequest, caller: Player
) -> api.ListNoticesResponse:
    limit = request.limit if request.HasField("limit") else DEFAULT_PAGE_SIZE
    if not 1 <= limit <= MAX_FEED_LENGTH:
        raise Refusal("feed_page_size", "`limit` is 1 to {most} notices.", most=MAX_FEED_LENGTH)
    notices = await backend.feeds.read(caller.id, checked_version(request.after), limit)
    version = await backend.feeds.version(caller.id)
    has_more = version > (notices[-1].version if notices else request.after)
    return api.ListNoticesResponse(notices=notices, has_more=has_more, version=version)


async def watch_notices(
    backend: Backend, request: api.WatchNoticesRequest, caller: Player
) -> AsyncIterator[api.WatchNoticesResponse]:
    """Any refusal comes before the stream starts. After that, the stream waits out outages."""
    # A listener may know versions that a restore took away.
    after = min(resume_after(request), await backend.feeds.version(caller.id))
    return _follow(backend, caller.id, after)


async def _follow(backend: Backend, player: str, after: int) -> AsyncIterator[api.WatchNoticesResponse]:
    while True:
        head = await backend.games.wait_for_head(feed_stream(player), after)
        try:
            # After a failover another notice could take an unconfirmed one's version, and be passed over.
            await backend.store.confirm(feed_stream(player), head)
            page = await backend.feeds.read(player, after, DEFAULT_PAGE_SIZE)
            notices = [notice for notice in page if notice.version <= head.version]
        except Unavailable:
            notices = []
        if not notices:  # An outage, or the feed has just been erased.
            await asyncio.sleep(RETRY_SECONDS)
        for notice in notices:
            yield api.WatchNoticesResponse(notice=notice)
            after = notice.version
