"""Finds the rolls and reveals that limit how far back an undo may go."""

from collections.abc import Iterable

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.rules import S, Title


def last_reveal(title: Title[S], versions: Iterable[tuple[int, Iterable[Message]]]) -> int:
    """The last of a game's versions whose events rolled or revealed something, or 0."""
    state, last = title.fold.empty(), 0
    for version, events in versions:
        if reveals(title, state, events):
            last = version
    return last


def reveals(title: Title[S], state: S, events: Iterable[Message]) -> bool:
    """Applies the events to the state, and says whether any of them rolled or showed something."""
    found = False
    for event in events:
        found = found or title.irreversible(state, event)
        title.fold.evolve(state, event)
    return found


def across_reveal(version: int) -> Refusal:
    return Refusal(
        "undo_across_reveal",
        "At version {version} a die was rolled or something hidden was shown. That cannot be undone.",
        version=version,
    )
