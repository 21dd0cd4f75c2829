"""The checks on a move before the rules see it."""

from collections.abc import Sequence

from google.protobuf.message import Message

from roundhouse_eventstore.games.record import GameRecord
from roundhouse_kernel.envelope import move_kind, unwrap
from roundhouse_kernel.errors import Conflict, Forbidden, Malformed, empty_move
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.game.v1.game_pb2 import Move
from roundhouse_proto.service.v1.common_pb2 import Actor


def bare_move(move: Move, service: str) -> Message:
    bare = unwrap(move)
    if bare is None:
        raise empty_move()
    if move_kind(bare).service != service:
        raise Malformed("wrong_service", "The {service} service does not decide that move.", service=service)
    return bare


def require_seats(record: GameRecord, actor: Actor, move: Move) -> Sequence[int]:
    """The actor's seats for which the move could be meant."""
    held = record.seats_of(actor)
    if not held:
        raise Forbidden("not_seated", "You have no seat in this game.")
    if not move.HasField("seat"):
        return held
    if move.seat not in held:
        raise Forbidden("not_your_seat", "Seat {seat} is not yours.", seat=move.seat)
    return [move.seat]


def require_under_way(record: GameRecord) -> None:
    if not record.started:
        raise Conflict("not_started", "The game starts when every player has accepted.")
    if record.finished:
        raise Refusal("game_over", "The game is over.")


def require_open(record: GameRecord, version: int, *, by_lobby: bool = False) -> None:
    # For a game that ended by its own rules, a stale version is reported first.
    if not record.started or record.adjudicated is not None:
        require_under_way(record)
    if by_lobby:
        # Time that was added meanwhile leaves a player's move valid, but not a time-out.
        if version != record.version:
            raise Conflict("changed_meanwhile", "Something changed in the meantime. Try again.")
    elif record.paused:
        raise Conflict("paused", "The organiser has paused the game.")
    if record.parked:
        raise Conflict("parked", "The game is parked after a fault in the server, and takes no moves.")
    record.require_current(version)
    if record.settling:
        raise Conflict("settling", "The game is still settling after the last move.")


def seat_meant(record: GameRecord, seats: Sequence[int], move: Message) -> int:
    """The seat that makes the move. If none can, any is returned, and the rules then say why not."""
    kind, turn = move_kind(move), record.turn
    able = seats if kind.any_time else [seat for seat in seats if seat in turn.seats]
    if kind.out_of_turn:
        able = [seat for seat in seats if (seat, kind.service) in turn.out_of_turn] or able
    if len(able) > 1:
        raise Malformed("seat_needed", "Several of your seats could make that move. Say which.")
    return (able or seats)[0]
