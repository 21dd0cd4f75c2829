"""Players' answers to a request to undo."""

from collections.abc import Sequence

from roundhouse_kernel.errors import Conflict
from roundhouse_proto.log.v1.log_pb2 import PlatformEvent, UndoAgreed, UndoDeclined, UndoWithdrawn


def vote(requester: int, awaited: frozenset[int], seats: Sequence[int], agree: bool) -> PlatformEvent:
    """Return the vote of the player who holds `seats`. The requester withdraws by declining."""
    if not agree and requester in seats:
        return PlatformEvent(undo_withdrawn=UndoWithdrawn(seat=requester))
    if not agree:
        return PlatformEvent(undo_declined=UndoDeclined(seat=seats[0]))
    if awaited.isdisjoint(seats):
        raise Conflict("undo_agreed", "You have agreed already. The request waits for others.")
    return PlatformEvent(undo_agreed=UndoAgreed(seats=seats))
