"""What the platform knows of a game without its title's rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from roundhouse_events.errors import Conflict
from roundhouse_events.log.store import EMPTY, Head, Stored
from roundhouse_events.play.rules import Turn
from roundhouse_events.wire import read_turn
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import Entry, GameCreated, PlatformEvent
from roundhouse_proto.service.v1.common_pb2 import Actor

BOTS = "bots"
"""The service that plays bots' seats."""


@dataclass(frozen=True, slots=True)
class Record:
    """The fold of a game's platform events and turns. `Record(id)` is a game not yet created."""

    id: str
    head: Head = EMPTY
    created: GameCreated = field(default_factory=GameCreated, repr=False)
    """Title, seats and creator. It holds secrets, so never send it to a client."""
    unaccepted: frozenset[int] = frozenset()
    started: bool = False
    parked: bool = False
    turn: Turn = Turn("")  # noqa: RUF009
    play_version: int = 0
    asked_aside: bool = False
    """The latest batch was an aside, such as a vote, which bots may wish to answer."""

    @property
    def version(self) -> int:
        return self.head.version

    @property
    def status(self) -> "log_pb2.Status.ValueType":
        if not self.started:
            return log_pb2.STATUS_WAITING
        if self.parked:
            return log_pb2.STATUS_PARKED
        if self.turn.finished:
            return log_pb2.STATUS_FINISHED
        return log_pb2.STATUS_SETTLING if self.turn.settling else log_pb2.STATUS_ACTIVE

    @property
    def finished(self) -> bool:
        return self.status == log_pb2.STATUS_FINISHED

    @property
    def settling(self) -> bool:
        return self.status == log_pb2.STATUS_SETTLING

    @property
    def to_act(self) -> tuple[int, ...]:
        return () if self.parked else self.turn.seats

    @property
    def bot_seats(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.created.seats) if seat.bot)

    @property
    def waits_for(self) -> frozenset[str]:
        """The services that have something to do unasked."""
        if self.settling:
            return frozenset(self.turn.services[:1])
        if self.to_act and any(self.asked_aside or seat in self.to_act for seat in self.bot_seats):
            return frozenset([BOTS])
        return frozenset()

    def seats_of(self, actor: Actor) -> tuple[int, ...]:
        if actor.HasField("bot_seat"):
            return (actor.bot_seat,) if actor.bot_seat in self.bot_seats else ()
        return _held_by(self.created, actor.player)

    def require_current(self, version: int) -> None:
        """Refuse a version since which play has changed, or that does not exist yet."""
        if not self.play_version <= version <= self.version:
            raise Conflict(
                "stale_version",
                "The game is at version {current}, not {version}. Look at it again.",
                current=self.version,
                version=version,
            )

    def after(self, entry: Entry, head: Head) -> "Record":
        record = self
        for event in entry.platform_events:
            record = record._after_event(event)
        played = entry.HasField("batch")
        return replace(
            record,
            head=head,
            play_version=entry.play_version,
            turn=read_turn(entry.batch.turn) if played else self.turn,
            asked_aside=entry.batch.aside if played else self.asked_aside,
        )

    def caught_up(self, entries: Iterable[Stored]) -> "Record":
        record = self
        for head, body in entries:
            record = record.after(Entry.FromString(body), head)
        return record

    def _after_event(self, event: PlatformEvent) -> "Record":
        match event.WhichOneof("kind"):
            case "game_created":
                created = event.game_created
                humans = frozenset(number for number, seat in enumerate(created.seats) if seat.player)
                invited = humans.difference(_held_by(created, created.creator))
                return replace(self, created=created, unaccepted=invited)
            case "seats_accepted":
                return replace(self, unaccepted=self.unaccepted.difference(event.seats_accepted.seats))
            case "game_started":
                return replace(self, started=True)
            case "game_parked":
                return replace(self, parked=True)
        return self


def _held_by(created: GameCreated, player: str) -> tuple[int, ...]:
    return tuple(number for number, seat in enumerate(created.seats) if player and seat.player == player)
