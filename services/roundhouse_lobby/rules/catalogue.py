"""The available bots, and the title options that rated games and tournaments restrict."""

from collections.abc import Collection

from roundhouse_kernel.envelope import unwrap
from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.game.v1.game_pb2 import Options

BOTS = ("random", "standard")
"""Every bot plays every title."""
FIXING_OPTIONS = {"1882": ("rebellion_train", "bonus_share"), "civilization": ("leaders", "scenario")}
"""Options that fix a random draw, which a rated game refuses."""
SECRET_OPTIONS = {"civilization": ("scenario",)}
"""Options that may hold dice and draws, which a tournament refuses."""


def require_bot(bot: str) -> None:
    if bot not in BOTS:
        raise Refusal(
            "unknown_bot",
            "There is no bot {bot}. Choose from: {known}.",
            bot=repr(shown(bot)),
            known=", ".join(BOTS),
        )


def first_given(options: Options, among: Collection[str]) -> str | None:
    chosen = unwrap(options)
    given = (field.name for field, _ in (chosen.ListFields() if chosen else ()))
    return next((name for name in given if name in among), None)
