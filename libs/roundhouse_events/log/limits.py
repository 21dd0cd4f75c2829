"""What keeps one game's stream from growing without end."""

from roundhouse_events.errors import Conflict
from roundhouse_events.play.words import Words
from roundhouse_events.quotas import Quota

LONGEST_GAME = 20_000
"""In versions. A game that people play has a tenth of that at most."""
UNDOS_AND_VOTES = Quota("undos", 1000, Words("quota.undos", "undos and votes"))
"""They add versions and bring the end no nearer. A quota for each player stops one from filling a game."""


def game_too_long() -> Conflict:
    return Conflict(
        "game_too_long",
        "The game has reached the limit of {most} versions. It can still be resigned.",
        most=LONGEST_GAME,
    )
