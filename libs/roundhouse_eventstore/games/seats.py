"""Tracks whose result each seat's is, and how much of the game that player has played."""

from typing import NamedTuple

from roundhouse_kernel.envelope import move_kind, unwrap
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import Entry, SeatChanged

RATED_MOVES = 5
"""A player who has made this many moves has really played the game."""


class SeatHistory(NamedTuple):
    """The fold of a seat's changes of hands and of its player's own actions."""

    player: str = ""
    """The player who gets the seat's result: the last to hold it, even if a bot has taken over."""
    change: "log_pb2.SeatChange.ValueType" = log_pb2.SEAT_CHANGE_UNSPECIFIED
    given_up_at: int | None = None
    """The version at which the seat was resigned or forfeited, or 0 for a no-show."""
    substituted: bool = False
    is_bot: bool = False
    """A bot plays the seat in its own right: from the start, or as a substitute."""
    present: bool = False
    """The player has done something at the table, if only accept the seat."""
    moved: bool = False
    """A player has made a move from this seat, even one that was taken back. A vote is no move."""
    holder_moved: bool = False
    """Like `moved`, but a substitute does not inherit it."""
    moves: tuple[int, ...] = ()
    """The versions of the seat's first `RATED_MOVES` moves that no undo took back."""
    timed_out: bool = False
    """The player's clock has run out at least once."""

    @property
    def given_up(self) -> bool:
        return self.given_up_at is not None

    @property
    def has_played(self) -> bool:
        return len(self.moves) == RATED_MOVES

    @property
    def is_out(self) -> bool:
        """At a tournament's table the seat can no longer score. A bot may not play all of a player's game."""
        return self.given_up or (self.change == log_pb2.SEAT_CHANGE_TIMED_OUT and not self.moved)

    @property
    def has_come(self) -> bool:
        """The holder is a bot, has moved, or is present and has missed no turn."""
        return self.is_bot or self.moved or (self.present and not self.timed_out)

    def after(self, changed: SeatChanged, version: int) -> "SeatHistory":
        substituted = self.substituted or changed.reason == log_pb2.SEAT_CHANGE_SUBSTITUTED
        if changed.holder.player or changed.reason == log_pb2.SEAT_CHANGE_LEFT:
            return SeatHistory(
                changed.holder.player, changed.reason, None, substituted, moved=self.moved, moves=self.moves
            )
        if self.given_up:
            return self
        given_up_at = {
            log_pb2.SEAT_CHANGE_RESIGNED: version,
            log_pb2.SEAT_CHANGE_FORFEITED: version,
            log_pb2.SEAT_CHANGE_NO_SHOW: 0,
        }
        return self._replace(
            change=changed.reason,
            given_up_at=given_up_at.get(changed.reason),
            substituted=substituted,
            is_bot=self.is_bot or changed.reason == log_pb2.SEAT_CHANGE_SUBSTITUTED,
        )


def after_activity(
    seat_histories: tuple[SeatHistory, ...], entry: Entry, version: int
) -> tuple[SeatHistory, ...]:
    """The histories after an entry. A move made by the clock or an organiser counts for no player."""
    batch = entry.batch
    is_own_move = bool(entry.player) and batch.HasField("move")
    if is_own_move and (mover := seat_histories[batch.move.seat]).has_played and mover.holder_moved:
        return seat_histories
    now = [
        each._replace(present=True) if each.player == entry.player != "" else each for each in seat_histories
    ]
    if is_own_move and not is_vote(entry):
        moves = (*mover.moves, version)[:RATED_MOVES]
        now[batch.move.seat] = mover._replace(present=True, moved=True, holder_moved=True, moves=moves)
    for event in entry.platform_events:
        if event.HasField("timed_out"):
            now[event.timed_out.seat] = now[event.timed_out.seat]._replace(timed_out=True)
        elif event.HasField("rewound"):
            kept = event.rewound.to_version
            now = [each._replace(moves=tuple(at for at in each.moves if at <= kept)) for each in now]
    return tuple(now)


def is_vote(entry: Entry) -> bool:
    move = unwrap(entry.batch.move)
    return move is not None and move_kind(move).any_time
