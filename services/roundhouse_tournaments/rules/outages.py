"""Making up for the time in which the platform was down. Outages are given in order."""

from collections.abc import Iterable, Sequence

from roundhouse_eventstore.games.time_spans import MAX_GRACE_SECONDS, Span, cut_to
from roundhouse_proto.tournaments.v1.events_pb2 import Event, PutOff
from roundhouse_tournaments.rules.state import Tournament

LATE_SECONDS = 10
"""Work that is later than this shows that the service itself was down, which the pulse does not record."""


def put_off(tournament: Tournament, outages: Sequence[Span], last_beat: float) -> list[Event]:
    """An outage that still lasts is left until it ends, or until the organiser pauses."""
    was = tournament.deadline if tournament.started else tournament.starts_at
    if was is None:
        return []
    since = tournament.timed_from
    until = last_beat if tournament.paused_at is None else tournament.paused_at
    counted = cut_to(outages, since, until)
    if tournament.started:
        due = _lengthened(was, counted)
    else:
        due = _with_respite(was, counted)
        if since < due < until - LATE_SECONDS and tournament.paused_at is None:
            counted.append(Span(due, until))
            due = _back_by(counted[-1])
    return [Event(put_off=PutOff(until=due, outage_end=counted[-1].end))] if due > was else []


def end_of_wait(since: float, patience: float, outages: Iterable[Span]) -> float:
    """When a player who has been awaited since then is a no-show."""
    due = since + patience
    for outage in outages:
        if outage.start <= due:
            due = max(due + max(0, outage.end - max(outage.start, since)), _back_by(outage))
    return due


def _lengthened(due: float, outages: Iterable[Span]) -> float:
    for outage in outages:
        if outage.start <= due:
            due += outage.end - outage.start
    return due


def _with_respite(due: float, outages: Iterable[Span]) -> float:
    """A start is a time of day that players have agreed on, so an outage long before it changes nothing."""
    for outage in outages:
        if outage.start <= due:
            due = max(due, _back_by(outage))
    return due


def _back_by(outage: Span) -> float:
    return outage.end + min(outage.end - outage.start, MAX_GRACE_SECONDS)
