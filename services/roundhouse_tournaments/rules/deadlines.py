"""Judging a round's deadline table by table. A table's time counts only while it can be played."""

from collections.abc import Mapping
from typing import NamedTuple

from roundhouse_eventstore.games.time_spans import MAX_GRACE_SECONDS
from roundhouse_proto.tournaments.v1.events_pb2 import Event, TablesTimed
from roundhouse_tournaments.rules.state import Tournament

LEAST_OWED = 1.0
"""Seconds. Every table opens a moment after its pairing, and that alone puts nothing off."""


class TimeUsed(NamedTuple):
    seconds: float
    stopped_for: float = 0.0
    """For how long the table has been unable to play, if it still is."""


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
            timed.put_off[game] = now + max(left, min(used[game].stopped_for, MAX_GRACE_SECONDS))
    return [Event(tables_timed=timed)] if timed.out_of_time or timed.put_off else []
