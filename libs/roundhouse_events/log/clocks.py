"""A game's clocks, folded from the times of its entries. Nothing here asks what time it is."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from roundhouse_events.log.hours import Span, counted
from roundhouse_proto.game.v1.clock_pb2 import Clock
from roundhouse_proto.log.v1.log_pb2 import Entry

HOUR = 3600
RESPITE_SECONDS = 10
"""The least with which a seat comes back from a time-out, or it could never move again."""


class _Earning(NamedTuple):
    version: int
    seat: int
    seconds: float


@dataclass(frozen=True, slots=True)
class Clocks:
    """As they stood at the latest entry."""

    rule: Clock
    left: tuple[float, ...]
    """Seconds, by seat."""
    since: float = 0.0
    running: tuple[int, ...] = ()
    flagged: frozenset[int] = frozenset()
    """Seats that timed out, and stay out of time until they move or play passes to another."""
    earned: tuple[_Earning, ...] = ()
    """By the latest seat's unbroken run of moves, which it can undo without anybody's consent."""

    @classmethod
    def set(cls, rule: Clock, seats: int) -> "Clocks":
        return cls(rule, (_allowance(rule),) * seats)

    def left_at(self, now: float, outages: Collection[Span] = ()) -> list[float]:
        if not self.running:
            return list(self.left)
        spans = takewhile(lambda span: span.start < now, self._counted(outages))
        spent = sum(min(span.end, now) - span.start for span in spans)
        return [
            max(left - spent, 0.0) if seat in self.running else left for seat, left in enumerate(self.left)
        ]

    def ticking(self, now: float, outages: Collection[Span] = ()) -> tuple[int, ...]:
        """The running seats, unless it is night."""
        span = next(span for span in self._counted(outages) if span.end > now)
        return self.running if span.start <= max(now, self.since) else ()

    def deadline(self, seat: int, outages: Collection[Span] = ()) -> float:
        """When a running seat's time is up."""
        if seat in self.flagged:
            return self.since
        left, spans = self.left[seat], self._counted(outages)
        while (span := next(spans)).end - span.start < left:
            left -= span.end - span.start
        return span.start + left

    def after(self, entry: Entry, awaited: Sequence[int], running: Sequence[int]) -> "Clocks":
        """`awaited` are the seats whose turn it then is, and `running` those of them that are being timed."""
        now = entry.time.ToNanoseconds() / 1e9
        left, flagged = self.left_at(now, _credited(entry)), set(self.flagged)
        earned = self.earned
        mover = entry.batch.move.seat if entry.batch.HasField("move") and not entry.batch.aside else None
        for event in entry.platform_events:
            match event.WhichOneof("kind"):
                case "time_added":
                    left[event.time_added.seat] += event.time_added.seconds
                    flagged.discard(event.time_added.seat)
                case "timed_out":
                    left[event.timed_out.seat], mover = 0.0, None
                    flagged.add(event.timed_out.seat)
                case "seat_changed" if event.seat_changed.holder.player:
                    seat = event.seat_changed.seat
                    left[seat] = max(left[seat], _allowance(self.rule))
                    flagged.discard(seat)
                case "rewound":
                    # Or moving and undoing would fill the clock.
                    for version, seat, seconds in earned:
                        if version > event.rewound.to_version:
                            left[seat] = max(0.0, left[seat] - seconds)
                    earned = tuple(each for each in earned if each.version <= event.rewound.to_version)
        if mover is not None:
            before = left[mover]
            left[mover] = self._respite() if mover in flagged else self._after_move(before)
            if mover in self.running:  # A bot agrees to any undo, so its move breaks no run.
                run = (each for each in earned if each.seat == mover)
                earned = (*run, _Earning(entry.play_version, mover, left[mover] - before))
            flagged.discard(mover)
        for seat in flagged.difference(awaited) if awaited else ():
            left[seat] = self._respite()
            flagged.remove(seat)
        return Clocks(self.rule, tuple(left), now, tuple(running), frozenset(flagged), earned)

    def _counted(self, outages: Collection[Span]) -> Iterator[Span]:
        return counted(self.since, self.rule.correspondence.nightly_pause, outages)

    def _after_move(self, left: float) -> float:
        if self.rule.HasField("live"):
            return left + self.rule.live.increment_seconds
        return max(left, _allowance(self.rule))

    def _respite(self) -> float:
        return max(self._after_move(0.0), min(_allowance(self.rule), RESPITE_SECONDS))


def _allowance(rule: Clock) -> float:
    return float(rule.live.bank_seconds or rule.correspondence.hours_per_move * HOUR)


def _credited(entry: Entry) -> list[Span]:
    credits = [event.outage_credited for event in entry.platform_events if event.HasField("outage_credited")]
    return [Span(each.start.ToNanoseconds() / 1e9, each.end.ToNanoseconds() / 1e9) for each in credits]
