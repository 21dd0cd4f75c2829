"""Finds streams by scanning Redis's keys, for rebuilds and data upgrades."""

import re
from collections.abc import AsyncIterator
from typing import Any

from roundhouse_eventstore.streams.store import EventStore


async def scan_stream_ids(store: EventStore, partition: int, kind: str) -> AsyncIterator[list[str]]:
    """Yield batches of the ids of a partition's streams of one kind."""
    start = store.keys.entries_of_kind(partition, kind)
    pattern = re.sub(r"[][*?\\]", r"\\\g<0>", start) + "*"
    cursor = 0
    while True:
        found: Any = await store.redis.scan(cursor, match=pattern, count=1000)
        cursor, keys = found
        if keys:
            yield [key.decode().removeprefix(start) for key in keys]
        if not cursor:
            return
