"""Finds a table's no-shows."""

from collections.abc import Sequence

from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.streams.store import Head
from roundhouse_eventstore.uptime import services_of, uptime
from roundhouse_kernel.time_spans import MAX_GRACE_SECONDS
from roundhouse_proto.log.v1.log_pb2 import Entry
from roundhouse_proto.tournaments.v1.events_pb2 import RollCalled
from roundhouse_runtime.scheduling.time_slicing import SlicedJob
from roundhouse_tournaments.rules.outages import LATE_SECONDS, end_of_wait


async def find_no_shows(
    games: GameLog, game: str, wait_seconds: int, due: float, now: float, created_at: float
) -> RollCalled:
    """A no-show has never moved, and has timed out or been awaited for `wait_seconds` of uptime.

    Outages before the tournament's `created_at` are ignored, as they kept none of its players away.
    """
    record = await games.record(game)
    unseen = [
        at
        for at, seat in enumerate(record.seats)
        if seat.player and not record.seat_histories[at].holder_moved
    ]
    if record.finished or not unseen:
        return RollCalled(game=game)
    # Otherwise each safe move made on a time-out would restart the wait.
    if out_of_time := [seat for seat in unseen if record.seat_histories[seat].timed_out]:
        return RollCalled(game=game, absent_seats=out_of_time, again_at=now + wait_seconds)
    awaited = [seat for seat in unseen if seat in record.to_act]
    if not awaited or now - due > LATE_SECONDS:
        return RollCalled(game=game, again_at=now + wait_seconds)
    entries = await games.entries(game, count=record.version)
    since = await start_of_wait(entries)
    # Look back far enough to cover a grace period that was still running when the wait began.
    earliest = max(since - 2 * MAX_GRACE_SECONDS, created_at)
    outages = (await uptime(games.store, earliest, now, services_of(record.created.title))).outages
    if now < (end := end_of_wait(since, wait_seconds, outages)):
        return RollCalled(game=game, again_at=end)
    return RollCalled(game=game, absent_seats=awaited, again_at=now + wait_seconds)


async def start_of_wait(entries: Sequence[Entry]) -> float:
    """Since when the game has waited for its next move. A vote or a move out of turn changes nothing."""
    record, since = GameRecord(""), 0
    async for entry in SlicedJob().each(entries):
        record = record.after(entry, Head(record.version + 1))
        kinds = {event.WhichOneof("kind") for event in entry.platform_events}
        moved = entry.HasField("batch") and not (entry.batch.aside or record.wait_goes_on)
        if moved or not kinds.isdisjoint({"resumed", "game_unparked", "seat_changed", "rewound"}):
            since = max(since, entry.time.ToMilliseconds())
    return since / 1000
