"""What keeps one game's stream from growing without end."""

from roundhouse_eventstore.quotas import Quota
from roundhouse_kernel.errors import Conflict
from roundhouse_kernel.messages import Words

MAX_GAME_VERSIONS = 20_000
"""A game that people play has a tenth of this at most."""
UNDOS_AND_VOTES = Quota("undos", 1000, Words("quota.undos", "undos and votes"))
"""Undos and votes add versions without advancing play, so a quota stops one player from filling a game."""


def game_too_long() -> Conflict:
    return Conflict(
        "game_too_long",
        "The game has reached the limit of {most} versions. It can still be resigned.",
        most=MAX_GAME_VERSIONS,
    )
