"""What the platform knows of a game without its title's rules."""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple, Self

from roundhouse_eventstore.games.clocks import Clocks
from roundhouse_eventstore.games.seats import SeatHistory, after_activity
from roundhouse_eventstore.games.undo import OpenUndo, undo_after
from roundhouse_eventstore.keys import ARCHIVE, BOTS
from roundhouse_eventstore.streams.store import EMPTY_HEAD, Alarm, Head, StreamEntry
from roundhouse_kernel.errors import Conflict
from roundhouse_kernel.rules import Turn
from roundhouse_kernel.wire import read_turn
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import (
    Adjudicated,
    Entry,
    GameCreated,
    PlatformEvent,
    Seat,
    SeatChanged,
    Verdict,
)
from roundhouse_proto.result.v1.result_pb2 import Result
from roundhouse_proto.service.v1.common_pb2 import Actor

CLOCKS = "clocks"
"""The due set from which the lobby enforces time-outs."""
TOURNAMENTS = "tournaments"
"""The service that takes the results of rated games and of tournaments' tables."""
WALKOVERS = "walkovers"
"""The due set from which the lobby ends a tournament's table, once its last remaining player has come."""
PARKED = "parked"
"""The due set of games that wait for the operator, scored by when each was parked. No service reads it."""


class GameRecord(NamedTuple):
    """The fold of a game's platform events and turns. `GameRecord(id)` is a game that is not yet created."""

    id: str
    head: Head = EMPTY_HEAD
    created: GameCreated = GameCreated()
    """The title, seats and creator. This holds secrets, so never send it to a client."""
    seats: tuple[Seat, ...] = ()
    """Who holds each seat now."""
    seat_histories: tuple[SeatHistory, ...] = ()
    """By seat."""
    unaccepted: frozenset[int] = frozenset()
    """The seats that are open, or whose players have yet to accept."""
    started: bool = False
    parked: bool = False
    parked_at: float = 0.0
    paused: bool = False
    cancelled: bool = False
    embargoed: bool = False
    adjudicated: Adjudicated | None = None
    verdict: Verdict | None = None
    result: Result | None = None
    """A result from a correction or an imported file, which replaces the game's own. See `result_of`."""
    created_at: float = 0.0
    ended_at: float = 0.0
    awaited_since: float = 0.0
    """When the current turn began. Only a tournament's tables track this."""
    clocks: Clocks | None = None
    turn: Turn = Turn("")
    last_to_act: tuple[int, ...] = ()
    """The seats of the turn or, while the game settles, of the last turn that had any."""
    play_version: int = 0
    undo: OpenUndo | None = None
    asked_aside: bool = False
    """Whether the latest batch was an aside, such as a vote, which bots may wish to answer."""
    wait_goes_on: bool = False
    """Whether the latest batch was a move out of turn, or settled one, and passed play to no other seat."""

    def __repr__(self) -> str:
        """Leaves out the secrets."""
        return f"GameRecord({self.id!r}, {self.head}, {self.turn})"

    @property
    def version(self) -> int:
        return self.head.version

    @property
    def status(self) -> "log_pb2.Status.ValueType":
        if not self.started:
            return log_pb2.STATUS_CANCELLED if self.cancelled else log_pb2.STATUS_WAITING
        if self.finished:
            return log_pb2.STATUS_FINISHED
        if self.parked:
            return log_pb2.STATUS_PARKED
        if self.settling:
            return log_pb2.STATUS_SETTLING
        return log_pb2.STATUS_PAUSED if self.paused else log_pb2.STATUS_ACTIVE

    @property
    def finished(self) -> bool:
        return self.started and self.turn.finished

    @property
    def over(self) -> bool:
        return self.finished or self.cancelled

    @property
    def settling(self) -> bool:
        return self.turn.settling and self.started and not self.parked

    @property
    def to_act(self) -> tuple[int, ...]:
        return () if self.parked or self.paused else self.turn.seats

    def services_for(self, seats: Iterable[int]) -> list[str]:
        """The services that may have moves to list for any of these seats, in turn or out of it."""
        able = seats if self.to_act else ()
        return list(dict.fromkeys(service for seat in able for service in self.turn.services_for(seat)))

    @property
    def bot_seats(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.bot)

    @property
    def contested(self) -> bool:
        """Whether there is still something to play for.

        Bots do not play on for nobody, except in a tournament, where they may be entrants. There the last
        player left must come before the table is theirs.
        """
        if not self.created.tournament:
            rivals = [history for history in self.seat_histories if not history.given_up]
            return len(rivals) > 1 and any(rival.player for rival in rivals)
        rivals = [history for history in self.seat_histories if not history.is_out]
        return len(rivals) > 1 or any(not rival.has_come for rival in rivals)

    @property
    def waits_for(self) -> frozenset[str]:
        """The services that must act on the game without a request."""
        if self.settling:
            return frozenset(self.turn.services[:1])
        for seat in range(len(self.seats)) if self.asked_aside and self.to_act else self.to_act:
            if self.seats[seat].bot:
                return frozenset([BOTS])
        if self.finished and (self.created.rated or self.created.tournament):
            return frozenset([TOURNAMENTS])
        return frozenset()

    @property
    def alarm(self) -> Alarm | None:
        """When a clock first runs out, outages aside, or a reminder for the operator, lobby or archiver."""
        if self.over:
            return Alarm(ARCHIVE, 0)
        if self.parked and self.started:
            return Alarm(PARKED, self.parked_at)
        if self.created.tournament and self.turn.seats and not self.contested:
            return Alarm(WALKOVERS, 0)
        if self.clocks is None or not self.clocks.running:
            return None
        return Alarm(CLOCKS, min(map(self.clocks.deadline, self.clocks.running)))

    def seats_of(self, actor: Actor) -> tuple[int, ...]:
        if actor.HasField("bot_seat"):
            return (actor.bot_seat,) if actor.bot_seat in self.bot_seats else ()
        if actor.HasField("for_seat"):
            return (actor.for_seat,) if 0 <= actor.for_seat < len(self.seats) else ()
        return _held_by(self.seats, actor.player)

    def require_current(self, version: int) -> None:
        """Refuses a version since which play has changed, or that does not exist yet."""
        if not self.play_version <= version <= self.version:
            raise Conflict(
                "stale_version",
                "The game is at version {current}, not {version}. Look at it again.",
                current=self.version,
                version=version,
            )

    def require_published_seed(self) -> None:
        if not self.finished or self.embargoed:
            raise Conflict(
                "seed_withheld", "The game's seed is secret until it is over and under no embargo."
            )

    def after(self, entry: Entry, head: Head) -> Self:
        record, undo = self, self.undo
        if events := entry.platform_events:
            for event in events:
                record = record._after_event(event)
            if record.parked and not self.parked:
                record = record._replace(parked_at=entry.time.ToSeconds())
        if events or undo:
            undo = undo_after(undo, entry, head.version)
        turn, aside, goes_on = record.turn, record.asked_aside, record.wait_goes_on
        if entry.HasField("batch"):
            batch = entry.batch
            turn, aside = read_turn(batch.turn), batch.aside
            interrupted = batch.out_of_turn or (goes_on and self.turn.settling)
            goes_on = interrupted and turn.seats in ((), self.last_to_act)
        record = record._replace(
            head=head,
            seat_histories=after_activity(record.seat_histories, entry, head.version)
            if entry.player or events
            else record.seat_histories,
            play_version=entry.play_version,
            undo=undo,
            turn=turn,
            last_to_act=turn.seats or record.last_to_act,
            asked_aside=aside,
            wait_goes_on=goes_on,
        )
        if self.version == 0 or record.created.tournament or turn.finished:
            record = record._after_time(entry, self)
        if record.clocks is None:
            return record
        running = [seat for seat in record.to_act if record.seats[seat].player]
        return record._replace(clocks=record.clocks.after(entry, turn.seats, running))

    def caught_up(self, entries: Iterable[StreamEntry]) -> Self:
        record = self
        for head, body in entries:
            record = record.after(Entry.FromString(body), head)
        return record

    def _after_time(self, entry: Entry, before: Self) -> Self:
        record, now = self, entry.time.ToMilliseconds() / 1000
        if before.version == 0:
            record = record._replace(created_at=now)
        if self.finished and not before.finished:
            return record._replace(ended_at=now, verdict=entry.verdict if entry.HasField("verdict") else None)
        same_wait = self.to_act == before.to_act or (self.wait_goes_on and entry.HasField("batch"))
        if not same_wait or self.seats is not before.seats:
            return record._replace(awaited_since=now)
        return record

    def _after_event(self, event: PlatformEvent) -> Self:
        match event.WhichOneof("kind"):
            case "game_created":
                return self._after_creation(event.game_created)
            case "seats_accepted":
                return self._replace(unaccepted=self.unaccepted.difference(event.seats_accepted.seats))
            case "game_started":
                return self._replace(started=True, unaccepted=frozenset())
            case "game_parked":
                return self._replace(parked=True)
            case "game_unparked":
                return self._replace(parked=False)
            case "seat_changed":
                return self._after_seat_change(event.seat_changed)
            case "embargo_lifted":
                return self._replace(embargoed=False)
            case "cancelled":
                return self._replace(cancelled=True)
            case "adjudicated":
                return self._replace(adjudicated=event.adjudicated, turn=Turn("adjudicated"), paused=False)
            case "result_recorded":
                return self._after_result(event.result_recorded)
            case "player_merged":
                return self._after_merge(event.player_merged.guest, event.player_merged.account)
            case "paused":
                return self._replace(paused=True)
            case "resumed":
                return self._replace(paused=False)
        return self

    def _after_creation(self, created: GameCreated) -> Self:
        for_players = frozenset(number for number, seat in enumerate(created.seats) if not seat.bot)
        return self._replace(
            created=created,
            seats=tuple(created.seats),
            seat_histories=tuple(SeatHistory(seat.player, is_bot=bool(seat.bot)) for seat in created.seats),
            unaccepted=for_players.difference(_held_by(created.seats, created.creator)),
            embargoed=created.embargoed,
            clocks=Clocks.initial(created.clock, len(created.seats))
            if created.clock.WhichOneof("pace")
            else None,
        )

    def _after_seat_change(self, changed: SeatChanged) -> Self:
        seat, seats, seat_histories = changed.seat, list(self.seats), list(self.seat_histories)
        seats[seat] = changed.holder
        seat_histories[seat] = seat_histories[seat].after(changed, self.version + 1)
        unaccepted = self.unaccepted | {seat} if changed.holder.open else self.unaccepted - {seat}
        return self._replace(seats=tuple(seats), seat_histories=tuple(seat_histories), unaccepted=unaccepted)

    def _after_result(self, recorded: log_pb2.ResultRecorded) -> Self:
        result = recorded.result if recorded.HasField("result") else None
        if self.finished or result is None:
            return self._replace(result=result)
        return self._replace(result=result, adjudicated=Adjudicated(), turn=Turn("adjudicated"), paused=False)

    def _after_merge(self, guest: str, account: str) -> Self:
        created = copy(self.created)
        if created.creator == guest:
            created.creator = account
        if created.organiser == guest:
            created.organiser = account
        return self._replace(
            created=created,
            seats=tuple(Seat(player=account) if seat.player == guest else seat for seat in self.seats),
            seat_histories=tuple(
                each._replace(player=account) if each.player == guest else each
                for each in self.seat_histories
            ),
        )


def _held_by(seats: Iterable[Seat], player: str) -> tuple[int, ...]:
    return tuple([number for number, seat in enumerate(seats) if seat.player == player]) if player else ()
