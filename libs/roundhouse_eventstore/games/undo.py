"""Undo in a game's stream. Nothing is deleted: a rewind entry points back to an earlier version."""

from typing import NamedTuple

from roundhouse_proto.log.v1.log_pb2 import Entry


class OpenUndo(NamedTuple):
    """A request to undo that waits for consent."""

    version: int
    """The version that holds the request."""
    seat: int
    to_version: int
    awaited: frozenset[int]


def rewound_to(entry: Entry) -> int | None:
    return next((each.rewound.to_version for each in entry.platform_events if each.HasField("rewound")), None)


def undo_after(undo: OpenUndo | None, entry: Entry, version: int) -> OpenUndo | None:
    """A request lapses when play goes on, or when a seat changes hands."""
    for event in entry.platform_events:
        match event.WhichOneof("kind"):
            case "undo_requested":
                asked = event.undo_requested
                undo = OpenUndo(version, asked.seat, asked.to_version, frozenset(asked.awaited))
            case "undo_agreed" if undo:
                undo = undo._replace(awaited=undo.awaited.difference(event.undo_agreed.seats))
            case "undo_declined" | "undo_withdrawn" | "seat_changed" | "adjudicated" | "cancelled":
                undo = None
    return undo if undo and undo.version > entry.play_version else None
