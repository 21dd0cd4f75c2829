"""What can be played here, and against whom."""

from roundhouse_events.codec import shown
from roundhouse_events.play.words import Refusal

TITLE_SERVICES = {"1882": "operations", "civilization": "civilization"}
BOTS = ("random", "standard")
"""Each plays every title."""
FIXING_OPTIONS = {"1882": ("rebellion_train", "bonus_share"), "civilization": ("leaders", "scenario")}
"""Those that fix what would be drawn."""


def title_service(title: str) -> str:
    if title not in TITLE_SERVICES:
        raise Refusal(
            "unknown_title",
            "There is no title {title}. Choose from: {known}.",
            title=repr(shown(title)),
            known=", ".join(TITLE_SERVICES),
        )
    return TITLE_SERVICES[title]


def require_bot(bot: str) -> None:
    if bot not in BOTS:
        raise Refusal(
            "unknown_bot",
            "There is no bot {bot}. Choose from: {known}.",
            bot=repr(shown(bot)),
            known=", ".join(BOTS),
        )
