"""The current reading of a game's clocks."""

import time

from roundhouse_eventstore.reader import GameRecord
from roundhouse_gateway.backend import Backend
from roundhouse_proto.game.v1.clock_pb2 import ClockReading


async def read_clocks(backend: Backend, record: GameRecord) -> ClockReading | None:
    clocks, now = record.clocks, time.time()
    if clocks is None:
        return None
    uncounted = await backend.games.uncounted_time(record, now)
    held = bool(uncounted) and uncounted[-1].end >= now
    return ClockReading(
        seconds_left=[round(left, 3) for left in clocks.left_at(now, uncounted)],
        running=() if held else clocks.ticking(now, uncounted),
        held=held,
        held_seconds=round(uncounted[-1].end - now, 3) if held else 0,
    )
