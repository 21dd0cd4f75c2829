"""The time that a game's running clocks do not count: outages, and the grace periods after some of them."""

from typing import NamedTuple

from roundhouse_eventstore.games.clocks import Clocks
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_eventstore.uptime import read_uptime, services_of
from roundhouse_kernel.time_spans import MAX_GRACE_SECONDS, Span, cut_to, merged

LONG_OUTAGE_SECONDS = 60
"""Players may have left during an outage of this many seconds."""
MIN_GRACE_SECONDS = 30


class Downtime(NamedTuple):
    last_heartbeat: float
    outages: list[Span]
    grace_periods: list[Span]
    """The last grace period may end in the future."""

    @property
    def uncounted(self) -> list[Span]:
        return merged([*self.outages, *self.grace_periods])


async def downtime(store: EventStore, title: str, clocks: Clocks, now: float) -> Downtime:
    """The downtime since a game's last entry. A grace period lasts as long as its outage, or until a move."""
    # Reads far enough back to cover any grace period that had not ended at that entry.
    (last_heartbeat, outages), restored_at = await read_uptime(
        store, clocks.since - 2 * MAX_GRACE_SECONDS, now, services_of(title)
    )
    away_since = min(clocks.seen_at[seat] for seat in clocks.running)
    grace_periods = [
        Span(end, end + min(max(end - start, MIN_GRACE_SECONDS), MAX_GRACE_SECONDS))
        for start, end in outages
        if away_since < end and (end - start >= LONG_OUTAGE_SECONDS or start <= restored_at <= end)
    ]
    return Downtime(
        last_heartbeat,
        cut_to(outages, clocks.since, now),
        cut_to(merged(grace_periods), clocks.since, float("inf")),
    )
