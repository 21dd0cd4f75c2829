"""A job's positions, split into the chunks that workers take, and the result of each."""

import json
from collections.abc import Iterable
from itertools import islice

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.routes.v1.jobs_pb2 import Chunk, Item, PositionError, Result
from roundhouse_rail.routes.files import PositionEntry
from roundhouse_rail.routes.position import Position

CHUNK_SIZE = 128
"""Sending and storing a chunk costs about as much as solving this many real positions."""
MAX_POSITIONS = 20_000


def split_into_chunks(entries: Iterable[PositionEntry]) -> list[Chunk]:
    """A malformed position gets its error here, and an impossible one from a worker."""
    items = [_item(number, entry) for number, entry in enumerate(islice(entries, MAX_POSITIONS + 1), 1)]
    if len(items) > MAX_POSITIONS:
        raise Refusal(
            "too_many_positions", "A job takes {most} positions at most. Split the file.", most=MAX_POSITIONS
        )
    return [Chunk(items=items[start : start + CHUNK_SIZE]) for start in range(0, len(items), CHUNK_SIZE)]


def position_error(refusal: Refusal) -> PositionError:
    return PositionError(code=refusal.code, detail=str(refusal), phrase=refusal.words.phrase())


def _item(number: int, entry: PositionEntry) -> Item:
    result = Result(number=number, place=entry.place)
    try:
        if isinstance(entry.value, Refusal):
            raise entry.value
        Position.from_json(entry.value)
    except Refusal as refusal:
        result.error.CopyFrom(position_error(refusal))
        return Item(result=result)
    return Item(position=json.dumps(entry.value, separators=(",", ":")), result=result)
