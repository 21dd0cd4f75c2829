"""A game's history, in pages and live."""

import asyncio
from collections.abc import AsyncIterator

from roundhouse_events.errors import Unavailable
from roundhouse_events.log.access import may_see
from roundhouse_events.log.games import LONGEST_PAGE, USUAL_PAGE
from roundhouse_events.log.record import Record
from roundhouse_events.play.words import Refusal
from roundhouse_events.rpc import call
from roundhouse_gateway.backend import PROMPT, Backend
from roundhouse_proto.api.v1 import games_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.service.v1 import title_pb2
from roundhouse_proto.service.v1.common_pb2 import Actor

RETRY_SECONDS = 0.5


async def list_events(
    backend: Backend, request: api.ListEventsRequest, caller: Player
) -> api.ListEventsResponse:
    limit = request.limit if request.HasField("limit") else USUAL_PAGE
    if not 1 <= limit <= LONGEST_PAGE:
        raise Refusal("page_size", "`limit` is 1 to {most} versions.", most=LONGEST_PAGE)
    after = _checked_version(request.after)
    return await _page(backend, await backend.log.record(request.id), caller, after, limit)


async def watch_events(
    backend: Backend, request: api.WatchEventsRequest, caller: Player
) -> AsyncIterator[api.WatchEventsResponse]:
    """Refuses now or never: once begun, the stream waits out any outage."""
    after = _checked_version(request.last_event_id if request.HasField("last_event_id") else request.after)
    return _follow(backend, request.id, caller, after)


async def _follow(
    backend: Backend, game: str, caller: Player, after: int
) -> AsyncIterator[api.WatchEventsResponse]:
    while True:
        record = await backend.watcher.beyond(game, after)
        if not may_see(record, caller.id):  # A substitute has taken the listener's seat.
            return
        try:
            page = await _shared_page(backend, record, caller, after)
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
            continue
        for update in page.events:
            yield api.WatchEventsResponse(update=update)
            after = update.version


async def _shared_page(
    backend: Backend, record: Record, caller: Player, after: int
) -> api.ListEventsResponse:
    """Everyone without a seat reads as a stranger, lest one who sits down meanwhile show the rest a hand."""
    viewer = caller if record.seats_of(Actor(player=caller.id)) else Player()
    limit = min(USUAL_PAGE, record.version - after)
    return await backend.live_pages.get(
        (record.id, record.head, viewer.id, after), lambda: _page(backend, record, viewer, after, limit)
    )


async def _page(
    backend: Backend, record: Record, caller: Player, after: int, limit: int
) -> api.ListEventsResponse:
    page = api.ListEventsResponse()
    if after >= record.version:
        return page
    names = await backend.names(record)
    question = title_pb2.ListEventsRequest(
        game=record.id, actor=Actor(player=caller.id), after=after, limit=limit, names=names
    )
    found = await call(backend.title(record).ListEvents, question, PROMPT)
    updates = {version: page.events.add(version=version) for version in range(after + 1, found.version + 1)}
    for logged in found.events:
        updates[logged.version].facts.append(_fact(logged))
        if logged.platform.HasField("rewound"):
            updates[logged.version].rewound_to = logged.platform.rewound.to_version
    for made in found.moves:
        updates[made.version].move.CopyFrom(made.move)
    page.has_more = found.has_more
    return page


def _fact(logged: title_pb2.LoggedEvent) -> api.Fact:
    if kind := logged.platform.WhichOneof("kind"):
        milestone = api.Milestone.Value(f"MILESTONE_{kind.upper()}")
        return api.Fact(text=logged.text, phrase=logged.phrase, milestone=milestone)
    return api.Fact(text=logged.text, phrase=logged.phrase, event=logged.event)


def _checked_version(version: int) -> int:
    if version < 0:
        raise Refusal("negative_version", "Versions count from 1, so start after 0 or later.")
    return version
