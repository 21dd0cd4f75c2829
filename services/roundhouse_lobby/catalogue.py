"""The bots that can be played against, and the options that fix draws."""

from roundhouse_events.codec import shown
from roundhouse_events.play.words import Refusal

BOTS = ("random", "standard")
"""Each plays every title."""
FIXING_OPTIONS = {"1882": ("rebellion_train", "bonus_share"), "civilization": ("leaders", "scenario")}
"""Those that fix what would be drawn."""
SECRET_OPTIONS = {"civilization": ("scenario",)}
"""Those that may settle dice and draws in advance."""


def require_bot(bot: str) -> None:
    if bot not in BOTS:
        raise Refusal(
            "unknown_bot",
            "There is no bot {bot}. Choose from: {known}.",
            bot=repr(shown(bot)),
            known=", ".join(BOTS),
        )
