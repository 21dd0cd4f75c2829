"""Who may take, give up or cancel seats before a game starts."""

from collections.abc import Collection, Sequence
from typing import Any, Protocol

from roundhouse_kernel.errors import Conflict, Forbidden
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.log.v1.log_pb2 import (
    SEAT_CHANGE_JOINED,
    SEAT_CHANGE_LEFT,
    Cancelled,
    GameCreated,
    PlatformEvent,
    Seat,
    SeatChanged,
    SeatsAccepted,
)
from roundhouse_proto.service.v1.common_pb2 import Actor

Events = list[PlatformEvent]


class SeatingState(Protocol):
    """The part of a game's record that these rules read."""

    @property
    def created(self) -> GameCreated: ...
    @property
    def seats(self) -> Sequence[Seat]: ...
    @property
    def seat_histories(self) -> Sequence[Any]: ...
    @property
    def unaccepted(self) -> Collection[int]: ...
    @property
    def started(self) -> bool: ...
    @property
    def finished(self) -> bool: ...
    @property
    def cancelled(self) -> bool: ...
    def seats_of(self, actor: Actor) -> Sequence[int]: ...


def require_seated(game: SeatingState, player: str) -> Sequence[int]:
    if seats := game.seats_of(Actor(player=player)):
        return seats
    raise Forbidden("not_seated", "You have no seat in this game.")


def one_seat_each() -> Refusal:
    return Refusal("rated_seats", "In a rated game a player holds only one seat.")


def accept(game: SeatingState, player: str) -> Events:
    held = game.seats_of(Actor(player=player))
    if not held:
        raise Forbidden("not_invited", "No seat in this game is meant for you.")
    _require_not_cancelled(game)
    # A tournament table starts by itself, so accepting there records that the player has shown up.
    at_table = game.created.tournament and not game.finished
    taken = [
        seat
        for seat in held
        if seat in game.unaccepted or (at_table and not game.seat_histories[seat].present)
    ]
    return [PlatformEvent(seats_accepted=SeatsAccepted(seats=taken))] if taken else []


def join(game: SeatingState, player: str, seat: int | None, link_valid: bool | None) -> Events:
    """`link_valid` is None if the player gave no link."""
    held = game.seats_of(Actor(player=player))
    if held and (seat is None or seat in held):
        return accept(game, player)
    _require_waiting(game)
    if held and game.created.rated:
        raise one_seat_each()
    if link_valid is False:
        raise Forbidden("bad_link", "That is not this game's link.")
    has_link = link_valid or player == game.created.creator
    joined = SeatChanged(
        seat=_open_seat(game, seat, has_link), holder=Seat(player=player), reason=SEAT_CHANGE_JOINED
    )
    return [PlatformEvent(seat_changed=joined)]


def _open_seat(game: SeatingState, wanted: int | None, has_link: bool) -> int:
    if wanted is not None and not 0 <= wanted < len(game.seats):
        raise Refusal("seat_out_of_range", "The seats are numbered 0 to {last}.", last=len(game.seats) - 1)
    free = [number for number, seat in enumerate(game.seats) if seat.open and wanted in (None, number)]
    if allowed := [number for number in free if has_link or not game.seats[number].link]:
        # A player with the link takes a link seat first, which leaves the open seats to the public.
        return min(allowed, key=lambda number: not game.seats[number].link)
    if free:
        raise Forbidden("link_needed", "That seat is kept for whoever has the game's link.")
    if wanted is None:
        raise Conflict("no_open_seat", "This game has no open seat.")
    raise Conflict("seat_not_open", "Seat {seat} is not open.", seat=wanted)


def leave(game: SeatingState, player: str) -> Events:
    held = require_seated(game, player)
    if game.cancelled:
        return []
    _require_waiting(game)
    # A game that was by invitation only is cancelled, not opened to the public.
    if not any(seat.open for seat in game.created.seats):
        return [PlatformEvent(cancelled=Cancelled())]
    return [
        PlatformEvent(seat_changed=SeatChanged(seat=seat, holder=_freed(game, seat), reason=SEAT_CHANGE_LEFT))
        for seat in held
    ]


def _freed(game: SeatingState, seat: int) -> Seat:
    """A vacated seat reverts to how it was created. An invited seat is public only if another one was."""
    first = game.created.seats
    if first[seat].open:
        return first[seat]
    return Seat(open=True, link=all(each.link for each in first if each.open))


def cancel(game: SeatingState, player: str) -> Events:
    if player != game.created.creator:
        raise Forbidden("not_creator", "Only the player who created a game can cancel it.")
    if game.cancelled:
        return []
    _require_waiting(game)
    return [PlatformEvent(cancelled=Cancelled())]


def _require_waiting(game: SeatingState) -> None:
    _require_not_cancelled(game)
    if game.started:
        raise Conflict("already_started", "The game has started.")


def _require_not_cancelled(game: SeatingState) -> None:
    if game.cancelled:
        raise Conflict("game_cancelled", "The game was cancelled.")
