"""Spans of time in which no clock runs. Times are in seconds since the epoch."""

import heapq
from collections.abc import Iterable, Iterator
from datetime import datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from roundhouse_proto.game.v1.clock_pb2 import NightlyPause

DAY = timedelta(days=1)
MAX_GRACE_SECONDS = 900
"""After an outage, players have as long as it lasted to come back, up to this limit."""


class Span(NamedTuple):
    start: float
    end: float


def nights(pause: NightlyPause, since: float) -> Iterator[Span]:
    """Every nightly pause, starting the night before `since`. Pauses follow daylight saving time."""
    if not pause.time_zone:
        return
    zone = ZoneInfo(pause.time_zone)
    start, end = time.fromisoformat(pause.start), time.fromisoformat(pause.end)
    day = datetime.fromtimestamp(since, zone).date() - DAY
    while True:
        morning = day if start < end else day + DAY
        yield Span(
            datetime.combine(day, start, zone).timestamp(), datetime.combine(morning, end, zone).timestamp()
        )
        day += DAY


def counted(since: float, pause: NightlyPause, outages: Iterable[Span]) -> Iterator[Span]:
    """The endless sequence of spans between the nights and the outages, which may overlap."""
    for stop in heapq.merge(nights(pause, since), sorted(outages)):
        if stop.start > since:
            yield Span(since, stop.start)
        since = max(since, stop.end)
    yield Span(since, float("inf"))


def cut_to(spans: Iterable[Span], start: float, end: float) -> list[Span]:
    """The parts of the spans that lie between `start` and `end`."""
    cut = (Span(max(span.start, start), min(span.end, end)) for span in spans)
    return [span for span in cut if span.start < span.end]


def merged(spans: Iterable[Span]) -> list[Span]:
    """The spans in order, with those that overlap joined."""
    joined: list[Span] = []
    for span in sorted(spans):
        if joined and span.start <= joined[-1].end:
            joined[-1] = Span(joined[-1].start, max(joined[-1].end, span.end))
        else:
            joined.append(span)
    return joined
