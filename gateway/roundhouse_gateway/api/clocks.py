"""A game's clocks as they read at this moment."""

import time

from roundhouse_events.log.pulse import parts_of, uptime
from roundhouse_events.log.record import Record
from roundhouse_gateway.backend import Backend
from roundhouse_proto.game.v1.clock_pb2 import ClockReading


async def read_clocks(backend: Backend, record: Record) -> ClockReading | None:
    clocks, now = record.clocks, time.time()
    if clocks is None:
        return None
    outages = (
        (await uptime(backend.log.store, clocks.since, now, parts_of(record.created.title))).outages
        if clocks.running
        else []
    )
    return ClockReading(
        seconds_left=[round(left, 3) for left in clocks.left_at(now, outages)],
        running=clocks.ticking(now, outages),
    )
