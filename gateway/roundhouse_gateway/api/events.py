"""A game's history, in pages and live."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from roundhouse_eventstore.games.access import may_see
from roundhouse_eventstore.games.log import LONGEST_PAGE, USUAL_PAGE, game_stream
from roundhouse_eventstore.games.record import Record
from roundhouse_gateway.api.scores import REPLAY_SECONDS
from roundhouse_gateway.backend import PROMPT, Backend
from roundhouse_gateway.long_answers import SHORT
from roundhouse_gateway.shared_reads import SharedItem, checked_version, resume_after
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1 import games_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.service.v1 import title_pb2
from roundhouse_proto.service.v1.common_pb2 import Actor
from roundhouse_runtime.rpc import call
from roundhouse_runtime.scheduling.time_slicing import SlicedJob

GATHERING_SECONDS = 0.025
"""A write to each of a crowd costs far more than this wait for the versions that follow a move."""


async def list_events(
    backend: Backend, request: api.ListEventsRequest, caller: Player
) -> api.ListEventsResponse:
    limit = request.limit if request.HasField("limit") else USUAL_PAGE
    if not 1 <= limit <= LONGEST_PAGE:
        raise Refusal("page_size", "`limit` is 1 to {most} versions.", most=LONGEST_PAGE)
    after = checked_version(request.after)
    return await _page(backend, await backend.log.record(request.id), caller, after, limit)


async def watch_events(
    backend: Backend, request: api.WatchEventsRequest, caller: Player
) -> AsyncIterator[SharedItem]:
    """Refuses now or never: once begun, the stream waits out any outage."""
    after, record = resume_after(request), await backend.log.record(request.id)
    if after > record.version:
        # A restore took those versions away. An `id` that goes back tells the listener to read again.
        after = record.version - 1
    return _follow(backend, record, caller.id, after)


async def _follow(backend: Backend, record: Record, player: str, after: int) -> AsyncIterator[SharedItem]:
    game, viewer = record.id, _viewer(record, player)
    while True:
        read = partial(_next_entries, backend, game, viewer, after)
        found, entries = await backend.live_pages.get(("game", game, viewer, after), read)
        if found.version > record.version:
            record, read_as, viewer = found, viewer, _viewer(found, player)
            if not may_see(record, player):  # A substitute has taken the listener's seat.
                return
            if viewer != read_as:
                continue
        for entry in entries:
            yield entry
        after += len(entries)


def _viewer(record: Record, player: str) -> str:
    """Everyone without a seat reads as a stranger, lest one who sits down meanwhile show the rest a hand."""
    return player if record.seats_of(Actor(player=player)) else ""


async def _next_entries(
    backend: Backend, game: str, viewer: str, after: int
) -> tuple[Record, list[SharedItem]]:
    record = await backend.watcher.beyond(game, after)
    if record.settling:
        with suppress(TimeoutError):
            async with asyncio.timeout(GATHERING_SECONDS):
                record = await backend.watcher.settled(game, record.version)
    # A listener resumes by number, and would never learn that a failover had replaced an entry.
    await backend.log.store.confirm(game_stream(game), record.head)
    page = await _page(backend, record, Player(id=viewer), after, min(USUAL_PAGE, record.version - after))
    return record, [
        SharedItem(api.WatchEventsResponse(update=update), followed=count < len(page.events))
        for count, update in enumerate(page.events, 1)
    ]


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
    found = await call(
        backend.title(record).ListEvents, question, PROMPT if limit <= USUAL_PAGE else REPLAY_SECONDS
    )
    updates = {version: page.events.add(version=version) for version in range(after + 1, found.version + 1)}
    job = SlicedJob() if len(updates) > SHORT else None
    for logged in found.events:
        if job:
            await job.pause()
        updates[logged.version].facts.append(_fact(logged))
        if logged.platform.HasField("rewound"):
            updates[logged.version].rewound_to = logged.platform.rewound.to_version
    for made in found.moves:
        if job:
            await job.pause()
        updates[made.version].move.CopyFrom(made.move)
    page.has_more = found.has_more
    return page


def _fact(logged: title_pb2.LoggedEvent) -> api.Fact:
    if kind := logged.platform.WhichOneof("kind"):
        milestone = api.Milestone.Value(f"MILESTONE_{kind.upper()}")
        return api.Fact(text=logged.text, phrase=logged.phrase, milestone=milestone)
    return api.Fact(text=logged.text, phrase=logged.phrase, event=logged.event)
