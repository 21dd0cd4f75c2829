"""Judging a round's deadline table by table. A table's time counts only while it can be played."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from roundhouse_events.log.hours import Span
from roundhouse_events.log.record import BOTS, Record
from roundhouse_events.log.store import Head
from roundhouse_proto.log.v1.log_pb2 import Entry
from roundhouse_proto.tournaments.v1.events_pb2 import Event, TablesTimed
from roundhouse_tournaments.rules.outages import LONGEST_RESPITE
from roundhouse_tournaments.rules.state import Tournament

LEAST_OWED = 1.0
"""Seconds. Every table opens a moment after its pairing, and that alone puts nothing off."""


class TimeUsed(NamedTuple):
    seconds: float
    stopped_for: float = 0.0
    """For how long the table has been unable to play, if it still is."""


def time_used(
    entries: Sequence[Entry], outages: Sequence[Span], bot_outages: Sequence[Span], now: float
) -> TimeUsed:
    """The time since the table opened, less pauses, parking, outages, and waits for a bot that was down."""
    times = [min(entry.time.ToMilliseconds() / 1000, now) for entry in entries]
    record, stops = Record(""), list(outages)
    for version, (entry, (start, end)) in enumerate(zip(entries, pairwise([*times, now]), strict=True), 1):
        record = record.after(entry, Head(version))
        if record.paused or record.parked:
            stops.append(Span(start, end))
        elif BOTS in record.waits_for and all(seat in record.bot_seats for seat in record.to_act):
            stops += (Span(max(start, down.start), min(end, down.end)) for down in bot_outages)
    used, counted_to, last_played = 0.0, times[0], times[0]
    for stop in [*sorted(stop for stop in stops if stop.start < stop.end), Span(now, now)]:
        if stop.start > counted_to:
            used, last_played = used + stop.start - counted_to, stop.start
        counted_to = max(counted_to, stop.end)
    return TimeUsed(used, now - last_played)


def due_tables(tournament: Tournament, now: float) -> list[str]:
    """The open tables whose time is up, unless they were held up."""
    if tournament.deadline is None or now < tournament.deadline or tournament.paused_at is not None:
        return []
    return [game for game, table in tournament.open_tables.items() if table.put_off_to <= now]


def judge(tournament: Tournament, used: Mapping[str, TimeUsed], now: float) -> list[Event]:
    """A table that still cannot play gets a respite, so a long pause stores few events."""
    timed = TablesTimed()
    for game in due_tables(tournament, now):
        if game not in used:
            continue
        left = tournament.round_seconds - used[game].seconds
        if left < LEAST_OWED:
            timed.out_of_time.append(game)
        else:
            timed.put_off[game] = now + max(left, min(used[game].stopped_for, LONGEST_RESPITE))
    return [Event(tables_timed=timed)] if timed.out_of_time or timed.put_off else []
