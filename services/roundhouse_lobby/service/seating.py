"""Coming and going before a game's start.

Each call writes to a game once, and the write that fills the last seat holds the set-up too. So a crash
leaves a game as it was, or started, and never in between.
"""

from collections.abc import Callable
from contextlib import suppress

from roundhouse_eventstore.games.links import is_link_of
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.record import Record
from roundhouse_eventstore.streams.store import Behind
from roundhouse_kernel.errors import Conflict, Forbidden
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.service.setup import GameSetup, one_seat_each
from roundhouse_proto.log.v1.log_pb2 import (
    SEAT_CHANGE_JOINED,
    SEAT_CHANGE_LEFT,
    Cancelled,
    Entry,
    GameStarted,
    PlatformEvent,
    Seat,
    SeatChanged,
    SeatsAccepted,
)
from roundhouse_proto.service.v1.common_pb2 import Actor

Events = list[PlatformEvent]


class Seating:
    def __init__(self, log: GameLog, opening: GameSetup) -> None:
        self._log = log
        self._opening = opening

    async def accept(self, game: str, player: str) -> None:
        await self._change(game, player, _accept)

    async def join(self, game: str, player: str, seat: int | None, link_secret: str = "") -> None:
        await self._change(game, player, lambda record, player: _join(record, player, seat, link_secret))

    async def leave(self, game: str, player: str) -> None:
        await self._change(game, player, leave)

    async def cancel(self, game: str, player: str) -> None:
        await self._change(game, player, _cancel)

    async def _change(self, game: str, player: str, decide: Callable[[Record, str], Events]) -> None:
        while events := decide(record := await self._log.record(game), player):
            entry = Entry(player=player, platform_events=events)
            if not record.started and not record.after(entry, record.head).unaccepted:
                entry.platform_events.add(game_started=GameStarted())
                entry.batch.CopyFrom(await self._opening.set_up(record.created))
            with suppress(Behind):
                await self._log.append(record, [entry])
                return


def _accept(record: Record, player: str) -> Events:
    held = record.seats_of(Actor(player=player))
    if not held:
        raise Forbidden("not_invited", "No seat in this game is meant for you.")
    _require_not_cancelled(record)
    # At a tournament's table, which starts by itself, accepting says that the player has come.
    roll_call = record.created.tournament and not record.finished
    taken = [
        seat for seat in held if seat in record.unaccepted or (roll_call and not record.tenures[seat].present)
    ]
    return [PlatformEvent(seats_accepted=SeatsAccepted(seats=taken))] if taken else []


def _join(record: Record, player: str, seat: int | None, link_secret: str) -> Events:
    held = record.seats_of(Actor(player=player))
    if held and (seat is None or seat in held):
        return _accept(record, player)
    _require_waiting(record)
    if held and record.created.rated:
        raise one_seat_each()
    if link_secret and not is_link_of(record, link_secret):
        raise Forbidden("bad_link", "That is not this game's link.")
    has_link = bool(link_secret) or player == record.created.creator
    joined = SeatChanged(
        seat=_open_seat(record, seat, has_link), holder=Seat(player=player), reason=SEAT_CHANGE_JOINED
    )
    return [PlatformEvent(seat_changed=joined)]


def _open_seat(record: Record, wanted: int | None, has_link: bool) -> int:
    if wanted is not None and not 0 <= wanted < len(record.seats):
        raise Refusal("seat_out_of_range", "The seats are numbered 0 to {last}.", last=len(record.seats) - 1)
    free = [number for number, seat in enumerate(record.seats) if seat.open and wanted in (None, number)]
    if allowed := [number for number in free if has_link or not record.seats[number].link]:
        # A friend takes a seat that was kept for them, and leaves the open ones to strangers.
        return min(allowed, key=lambda number: not record.seats[number].link)
    if free:
        raise Forbidden("link_needed", "That seat is kept for whoever has the game's link.")
    if wanted is None:
        raise Conflict("no_open_seat", "This game has no open seat.")
    raise Conflict("seat_not_open", "Seat {seat} is not open.", seat=wanted)


def leave(record: Record, player: str) -> Events:
    held = record.seats_of(Actor(player=player))
    if not held:
        raise Forbidden("not_seated", "You have no seat in this game.")
    if record.cancelled:
        return []
    _require_waiting(record)
    # Whoever invited every player did not ask for strangers.
    if not any(seat.open for seat in record.created.seats):
        return [PlatformEvent(cancelled=Cancelled())]
    return [
        PlatformEvent(
            seat_changed=SeatChanged(seat=seat, holder=_freed(record, seat), reason=SEAT_CHANGE_LEFT)
        )
        for seat in held
    ]


def _freed(record: Record, seat: int) -> Seat:
    """As it was created. An invited player's seat is open to strangers only if another was from the start."""
    first = record.created.seats
    if first[seat].open:
        return first[seat]
    return Seat(open=True, link=all(each.link for each in first if each.open))


def _cancel(record: Record, player: str) -> Events:
    if player != record.created.creator:
        raise Forbidden("not_creator", "Only the player who created a game can cancel it.")
    if record.cancelled:
        return []
    _require_waiting(record)
    return [PlatformEvent(cancelled=Cancelled())]


def _require_waiting(record: Record) -> None:
    _require_not_cancelled(record)
    if record.started:
        raise Conflict("already_started", "The game has started.")


def _require_not_cancelled(record: Record) -> None:
    if record.cancelled:
        raise Conflict("game_cancelled", "The game was cancelled.")
