"""A game's clocks, folded from the times of its entries. Nothing here asks what time it is."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from roundhouse_eventstore.games.increments import TimeGain, after_version, up_to_version
from roundhouse_kernel.time_spans import Span, counted
from roundhouse_proto.game.v1.clock_pb2 import Clock
from roundhouse_proto.log.v1.log_pb2 import Entry, Rewound

HOUR = 3600
MIN_SECONDS_AFTER_TIMEOUT = 10
"""The least time that a seat has after a time-out, or it could never move again."""
UNDO_RESERVE = 0.1
"""The share of its allowance below which no agreed undo or organiser's rewind takes a seat."""


@dataclass(frozen=True, slots=True)
class Clocks:
    """A game's clocks as they stood at the latest entry."""

    rule: Clock
    left: tuple[float, ...]
    """The seconds left, by seat."""
    since: float = 0.0
    running: tuple[int, ...] = ()
    flagged: frozenset[int] = frozenset()
    """Seats that timed out, and stay out of time until they move or play passes to another."""
    seen_at: tuple[float, ...] = ()
    """By seat, when its player last moved, or else when the game started."""
    joined: tuple[int, ...] = ()
    """By seat, the version of play at which its player came in."""
    earned: TimeGain | None = field(default=None, compare=False)
    run: tuple[int, int] = (-1, 0)
    """The seat that last moved on its clock, and the first version of its unbroken run of such moves."""

    @classmethod
    def initial(cls, rule: Clock, seats: int) -> "Clocks":
        return cls(rule, (_allowance(rule),) * seats, seen_at=(0.0,) * seats, joined=(0,) * seats)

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
        left, flagged = self.left_at(now, _credited_outages(entry)), set(self.flagged)
        earned, run, version = self.earned, self.run, entry.play_version
        seen_at, joined = list(self.seen_at), list(self.joined)
        batch = entry.batch
        mover = batch.move.seat if batch.HasField("move") and not (batch.aside or batch.out_of_turn) else None
        for event in entry.platform_events:
            match event.WhichOneof("kind"):
                case "game_started":
                    seen_at = [now] * len(left)
                case "time_added":
                    left[event.time_added.seat] += event.time_added.seconds
                    flagged.discard(event.time_added.seat)
                case "timed_out":
                    left[event.timed_out.seat], mover = 0.0, None
                    flagged.add(event.timed_out.seat)
                case "seat_changed" if event.seat_changed.holder.player:
                    seat = event.seat_changed.seat
                    left[seat] = max(left[seat], _allowance(self.rule))
                    joined[seat] = version
                    flagged.discard(seat)
                case "rewound":
                    self._take_back(left, event.rewound, entry)
                    earned = up_to_version(earned, event.rewound.to_version)
                    if event.rewound.every_clock:  # Or an undo that passes play on would earn free time.
                        flagged.clear()

        def earn(seat: int, total: float, timed: bool = False) -> None:
            nonlocal earned
            if total > left[seat]:
                earned = TimeGain(version, seat, total - left[seat], left[seat], timed, earned)
            left[seat] = total
            flagged.discard(seat)

        if mover is not None:
            timed = mover in self.running
            total = self._time_after_timeout() if mover in flagged else self._after_move(left[mover])
            earn(mover, total, timed)
            if timed and run[0] != mover:
                run = mover, version
            if entry.player:
                seen_at[mover] = now
        for seat in flagged.difference(awaited) if awaited else ():
            earn(seat, self._time_after_timeout())
        return Clocks(
            self.rule,
            tuple(left),
            now,
            tuple(running),
            frozenset(flagged),
            tuple(seen_at),
            tuple(joined),
            earned,
            run,
        )

    def _take_back(self, left: list[float], rewound: Rewound, entry: Entry) -> None:
        """Time that was spent stays spent, so moving and undoing can only empty a clock."""
        undone = after_version(self.earned, rewound.to_version)
        if not rewound.every_clock:
            # Format 1 took back only the last run. Taking more now could time out a game that is running.
            for each in undone:
                if each.timed and each.version >= self.run[1]:
                    left[each.seat] = max(0.0, left[each.seat] - each.seconds)
            return
        # A player who undoes alone has no reserve, or could stall for ever on it.
        alone = entry.player and not any(event.HasField("undo_agreed") for event in entry.platform_events)
        reserve = 0.0 if alone else UNDO_RESERVE * _allowance(self.rule)
        before, owed = list(left), [0.0] * len(left)
        for each in undone:
            if each.version > self.joined[each.seat]:
                owed[each.seat] += each.seconds
                kept = min(reserve, before[each.seat], each.left_before)
                left[each.seat] = max(kept, before[each.seat] - owed[each.seat])

    def _counted(self, outages: Collection[Span]) -> Iterator[Span]:
        return counted(self.since, self.rule.correspondence.nightly_pause, outages)

    def _after_move(self, left: float) -> float:
        if self.rule.HasField("live"):
            return left + self.rule.live.increment_seconds
        return max(left, _allowance(self.rule))

    def _time_after_timeout(self) -> float:
        return max(self._after_move(0.0), min(_allowance(self.rule), MIN_SECONDS_AFTER_TIMEOUT))


def _allowance(rule: Clock) -> float:
    return float(rule.live.bank_seconds or rule.correspondence.hours_per_move * HOUR)


def _credited_outages(entry: Entry) -> list[Span]:
    credits = [event.outage_credited for event in entry.platform_events if event.HasField("outage_credited")]
    return [Span(each.start.ToNanoseconds() / 1e9, each.end.ToNanoseconds() / 1e9) for each in credits]
