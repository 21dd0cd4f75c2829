"""A job's entries, split into the chunks that workers take."""

import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.routes.v1.jobs_pb2 import Chunk, Item, Result
from roundhouse_routing.rules.results import position_error
from roundhouse_routing.rules.uploads import MAX_POSITIONS, JobEntry

CHUNK_SIZE = 128
"""Sending and storing a chunk costs about as much as solving this many real positions."""
CHUNK_BYTES = 2**20
"""A chunk of large entries ends early, once it holds this much JSON."""
COMPRESSING_THREADS = 2


class SplitFile(NamedTuple):
    chunks: list[Chunk]
    size: int
    """The bytes of JSON in them, uncompressed."""


def split_into_chunks(entries: Iterable[JobEntry]) -> SplitFile:
    """An unreadable entry gets its error here, and any other from a worker."""
    parts, size = [], 0
    # No worker starts before the whole file is stored. zlib releases the GIL, so threads shorten that wait.
    with ThreadPoolExecutor(COMPRESSING_THREADS) as threads:
        for items, lines in _batches(entries):
            text = b"\n".join(lines)
            size += len(text)
            parts.append((items, threads.submit(zlib.compress, text, zlib.Z_BEST_SPEED)))
    return SplitFile([Chunk(items=items, lines=compressed.result()) for items, compressed in parts], size)


def lines_of(chunk: Chunk) -> list[bytes]:
    """The JSON of each item. It is empty for one that has its error already."""
    if chunk.lines:
        return zlib.decompress(chunk.lines).split(b"\n")
    return [item.position.encode() for item in chunk.items]


def _batches(entries: Iterable[JobEntry]) -> Iterator[tuple[list[Item], list[bytes]]]:
    items: list[Item] = []
    lines: list[bytes] = []
    size = 0
    for number, (place, text) in enumerate(entries, 1):
        if number > MAX_POSITIONS:
            raise Refusal(
                "too_many_positions",
                "A job takes {most} positions at most. Split the file.",
                most=MAX_POSITIONS,
            )
        error, line = (position_error(text), b"") if isinstance(text, Refusal) else (None, text)
        items.append(Item(result=Result(number=number, place=place, error=error)))
        lines.append(line)
        size += len(line)
        if len(items) == CHUNK_SIZE or size >= CHUNK_BYTES:
            yield items, lines
            items, lines, size = [], [], 0
    if items:
        yield items, lines
