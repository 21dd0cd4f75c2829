"""A file of positions, cut into the chunks that workers take."""

import json
import time
from itertools import islice

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.routes.v1.jobs_pb2 import Chunk, Item, PositionError, Result
from roundhouse_rail.routes.files import PositionEntry, read_entries
from roundhouse_rail.routes.position import Position

CHUNK_SIZE = 128
"""Sending and storing a chunk costs about as much as solving this many real positions."""
POSITIONS_A_PAUSE = 8
MOST_POSITIONS = 20_000


def cut(file: bytes) -> list[Chunk]:
    """Refuses a file with no positions or too many. A bad position gets its error here or from a worker."""
    items = [
        _item(number, entry) for number, entry in enumerate(islice(read_entries(file), MOST_POSITIONS + 1), 1)
    ]
    if len(items) > MOST_POSITIONS:
        raise Refusal(
            "too_many_positions", "A job takes {most} positions at most. Split the file.", most=MOST_POSITIONS
        )
    return [Chunk(items=items[start : start + CHUNK_SIZE]) for start in range(0, len(items), CHUNK_SIZE)]


def _item(number: int, entry: PositionEntry) -> Item:
    if number % POSITIONS_A_PAUSE == 0:
        time.sleep(0)  # Live games share this process, and get the interpreter whenever they want it.
    result = Result(number=number, place=entry.place)
    try:
        if isinstance(entry.value, Refusal):
            raise entry.value
        Position.from_json(entry.value)
    except Refusal as refusal:
        error = PositionError(code=refusal.code, detail=str(refusal), phrase=refusal.words.phrase())
        result.error.CopyFrom(error)
        return Item(result=result)
    return Item(position=json.dumps(entry.value, separators=(",", ":")), result=result)
