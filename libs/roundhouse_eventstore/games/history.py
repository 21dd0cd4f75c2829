"""Reading a game's past, newest first, a page at a time."""

from collections.abc import AsyncIterator

from roundhouse_eventstore.games.log import game_stream
from roundhouse_eventstore.games.undo import rewound_to
from roundhouse_eventstore.streams.store import EventStore, Head
from roundhouse_kernel.errors import service_unavailable
from roundhouse_proto.log.v1.log_pb2 import Batch, Entry
from roundhouse_runtime.scheduling.time_slicing import SlicedJob

FIRST_PAGE_SIZE = 16
PAGE = 200


async def backwards(
    store: EventStore, game: str, version: int, job: SlicedJob, *, with_undone: bool = False
) -> AsyncIterator[tuple[Head, Entry]]:
    """The entries from a version back to the first, by default only those that no undo took back."""
    size = FIRST_PAGE_SIZE
    while version:
        start = max(0, version - size)
        page = await store.read(game_stream(game), start, version - start)
        if len(page) < version - start:  # A failover has lost entries that the caller knew of.
            raise service_unavailable()
        while version > start:
            await job.pause()
            head, body = page[version - start - 1]
            entry = Entry.FromString(body)
            version = (None if with_undone else rewound_to(entry)) or version - 1
            yield head, entry
        size = min(4 * size, PAGE)


async def batches_in_force(store: EventStore, game: str, version: int, job: SlicedJob) -> list[Batch]:
    """The batches up to a version that no undo took back, in order."""
    batches = [
        entry.batch
        async for _, entry in backwards(store, game, version, job)
        if entry.batch.events or entry.batch.HasField("move")
    ]
    return batches[::-1]
