"""A game's history: its events, in pages and live, and its scores by round."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from roundhouse_eventstore.reader import GameRecord
from roundhouse_gateway.api.cursors import checked_version, resume_after
from roundhouse_gateway.api.long_responses import SHORT
from roundhouse_gateway.backend import CALL_TIMEOUT, DEFAULT_PAGE_SIZE, Backend, call
from roundhouse_gateway.live.items import SharedItem
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1 import games_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.api.v1.scores_pb2 import ListScoresRequest, ListScoresResponse
from roundhouse_proto.service.v1 import title_pb2
from roundhouse_proto.service.v1.common_pb2 import Actor
from roundhouse_runtime.scheduling.time_slicing import SlicedJob

MAX_PAGE_SIZE = 1000
REPLAY_SECONDS = 10.0
BATCHING_SECONDS = 0.025
"""The wait for the versions that follow a move. It costs far less than a second write to each listener."""


async def list_scores(backend: Backend, request: ListScoresRequest, caller: Player) -> ListScoresResponse:
    record = await backend.games.record(request.id)
    query = title_pb2.ListScoresRequest(game=record.id)
    found = await call(backend.title(record).ListScores, query, REPLAY_SECONDS)
    return ListScoresResponse(rounds=found.rounds)


async def list_events(
    backend: Backend, request: api.ListEventsRequest, caller: Player
) -> api.ListEventsResponse:
    limit = request.limit if request.HasField("limit") else DEFAULT_PAGE_SIZE
    if not 1 <= limit <= MAX_PAGE_SIZE:
        raise Refusal("page_size", "`limit` is 1 to {most} versions.", most=MAX_PAGE_SIZE)
    after = checked_version(request.after)
    return await _page(backend, await backend.games.record(request.id), caller, after, limit)


async def watch_events(
    backend: Backend, request: api.WatchEventsRequest, caller: Player
) -> AsyncIterator[SharedItem]:
    """Any refusal comes before the stream starts. After that, the stream waits out outages."""
    after, record = resume_after(request), await backend.games.record(request.id)
    if after > record.version:
        # A restore removed those versions. An event id that goes backwards tells the listener to reload.
        after = record.version - 1
    return _follow(backend, record, caller.id, after)


async def _follow(backend: Backend, record: GameRecord, player: str, after: int) -> AsyncIterator[SharedItem]:
    game, viewer = record.id, _viewer(record, player)
    while True:
        read = partial(_next_entries, backend, game, viewer, after)
        found, entries = await backend.live_pages.get(("game", game, viewer, after), read)
        if found.version > record.version:
            record, read_as, viewer = found, viewer, _viewer(found, player)
            if not backend.games.may_see(record, player):  # A substitute has taken the listener's seat.
                return
            if viewer != read_as:
                continue
        for entry in entries:
            yield entry
        after += len(entries)


def _viewer(record: GameRecord, player: str) -> str:
    """Spectators read anonymously, so that one who takes a seat cannot leak secrets into the shared read."""
    return player if record.seats_of(Actor(player=player)) else ""


async def _next_entries(
    backend: Backend, game: str, viewer: str, after: int
) -> tuple[GameRecord, list[SharedItem]]:
    record = await backend.games.wait_beyond(game, after)
    if record.settling:
        with suppress(TimeoutError):
            async with asyncio.timeout(BATCHING_SECONDS):
                record = await backend.games.wait_settled(game, record.version)
    # A listener resumes by number, and would never learn that a failover had replaced an entry.
    await backend.games.confirm(record)
    page = await _page(
        backend, record, Player(id=viewer), after, min(DEFAULT_PAGE_SIZE, record.version - after)
    )
    return record, [
        SharedItem(api.WatchEventsResponse(update=update), has_next=count < len(page.events))
        for count, update in enumerate(page.events, 1)
    ]


async def _page(
    backend: Backend, record: GameRecord, caller: Player, after: int, limit: int
) -> api.ListEventsResponse:
    page = api.ListEventsResponse()
    if after >= record.version:
        return page
    names = await backend.names(record)
    query = title_pb2.ListEventsRequest(
        game=record.id, actor=Actor(player=caller.id), after=after, limit=limit, names=names
    )
    timeout = CALL_TIMEOUT if limit <= DEFAULT_PAGE_SIZE else REPLAY_SECONDS
    found = await call(backend.title(record).ListEvents, query, timeout)
    updates = {version: page.events.add(version=version) for version in range(after + 1, found.version + 1)}
    job = SlicedJob() if len(updates) > SHORT else None
    for logged in found.events:
        if job:
            await job.pause()
        updates[logged.version].facts.append(_fact(logged))
        if logged.platform.HasField("rewound"):
            updates[logged.version].rewound_to = logged.platform.rewound.to_version
    for played in found.moves:
        if job:
            await job.pause()
        updates[played.version].move.CopyFrom(played.move)
    page.has_more = found.has_more
    return page


def _fact(logged: title_pb2.LoggedEvent) -> api.Fact:
    if kind := logged.platform.WhichOneof("kind"):
        milestone = api.Milestone.Value(f"MILESTONE_{kind.upper()}")
        return api.Fact(text=logged.text, phrase=logged.phrase, milestone=milestone)
    return api.Fact(text=logged.text, phrase=logged.phrase, event=logged.event)
