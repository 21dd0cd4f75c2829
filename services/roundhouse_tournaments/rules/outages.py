"""Compensates for platform outages. Every function takes the outages in time order."""

from collections.abc import Iterable, Sequence

from roundhouse_kernel.time_spans import MAX_GRACE_SECONDS, Span, cut_to
from roundhouse_proto.tournaments.v1.events_pb2 import Event, PutOff
from roundhouse_tournaments.rules.state import Tournament

LATE_SECONDS = 10
"""Work this late shows that the tournaments service itself was down, which uptime does not record."""


def postpone(tournament: Tournament, outages: Sequence[Span], last_heartbeat: float) -> list[Event]:
    """Postpone what is due next. An ongoing outage counts once it ends or the organiser pauses."""
    was = (tournament.disputes_until or tournament.deadline) if tournament.started else tournament.starts_at
    if was is None:
        return []
    since = tournament.timed_from
    until = last_heartbeat if tournament.paused_at is None else tournament.paused_at
    counted = cut_to(outages, since, until)
    if tournament.started:
        due = _extended(was, counted)
    else:
        due = _postponed_start(was, counted)
        if since < due < until - LATE_SECONDS and tournament.paused_at is None:
            counted.append(Span(due, until))
            due = _grace_end(counted[-1])
    return [Event(put_off=PutOff(until=due, outage_end=counted[-1].end))] if due > was else []


def end_of_wait(since: float, wait_seconds: float, outages: Iterable[Span]) -> float:
    """Return the time at which a player awaited from `since` becomes a no-show."""
    due = since + wait_seconds
    for outage in outages:
        if outage.start <= due:
            due = max(due + max(0, outage.end - max(outage.start, since)), _grace_end(outage))
    return due


def _extended(due: float, outages: Iterable[Span]) -> float:
    for outage in outages:
        if outage.start <= due:
            due += outage.end - outage.start
    return due


def _postponed_start(due: float, outages: Iterable[Span]) -> float:
    """A start time is agreed in advance, so only an outage just before or across it postpones it."""
    for outage in outages:
        if outage.start <= due:
            due = max(due, _grace_end(outage))
    return due


def _grace_end(outage: Span) -> float:
    return outage.end + min(outage.end - outage.start, MAX_GRACE_SECONDS)
