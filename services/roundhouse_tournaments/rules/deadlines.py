"""Applies a round's deadline to each table. A table's time counts only while it is playable."""

from collections.abc import Mapping
from typing import NamedTuple

from roundhouse_kernel.time_spans import MAX_GRACE_SECONDS
from roundhouse_proto.tournaments.v1.events_pb2 import Event, TablesTimed
from roundhouse_tournaments.rules.state import Tournament

MIN_EXTENSION_SECONDS = 1.0
"""Every table opens a moment after its pairing, which alone must not extend its deadline."""


class TimeUsed(NamedTuple):
    seconds: float
    stopped_for: float = 0.0
    """Seconds for which the table has been unplayable, if it still is."""


def due_tables(tournament: Tournament, now: float) -> list[str]:
    """Return the open tables that have reached their deadline, including any extension."""
    if tournament.deadline is None or now < tournament.deadline or tournament.paused_at is not None:
        return []
    return [game for game, table in tournament.open_tables.items() if table.put_off_to <= now]


def check_tables(tournament: Tournament, used: Mapping[str, TimeUsed], now: float) -> list[Event]:
    """End or extend each due table. A stalled table gets a grace period, so a long pause adds few events."""
    timed = TablesTimed()
    for game in due_tables(tournament, now):
        if game not in used:
            continue
        left = tournament.round_seconds - used[game].seconds
        if left < MIN_EXTENSION_SECONDS:
            timed.out_of_time.append(game)
        else:
            timed.put_off[game] = now + max(left, min(used[game].stopped_for, MAX_GRACE_SECONDS))
    return [Event(tables_timed=timed)] if timed.out_of_time or timed.put_off else []
