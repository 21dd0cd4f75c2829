"""The available bots, and the restrictions on rated games and tournaments."""

from collections.abc import Collection

from roundhouse_kernel.envelope import unwrap
from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.rules.seating import one_seat_each
from roundhouse_proto.game.v1.game_pb2 import Options
from roundhouse_proto.log.v1.log_pb2 import GameCreated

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


def require_ratable(created: GameCreated) -> None:
    players = [seat.player for seat in created.seats if seat.player]
    if len(set(players)) < len(players):
        raise one_seat_each()
    if option := _first_given(created.options, FIXING_OPTIONS[created.title]):
        raise Refusal(
            "rated_options",
            "A rated game leaves its set-up to chance, so it cannot take `{option}`.",
            option=option,
        )


def require_no_secrets(title: str, options: Options) -> None:
    """A finished table publishes its options, while other tables with the same options may still play."""
    if option := _first_given(options, SECRET_OPTIONS.get(title, ())):
        raise Refusal(
            "secret_options",
            "A tournament cannot take `{option}`: its first table would give the secrets away.",
            option=option,
        )


def _first_given(options: Options, among: Collection[str]) -> str | None:
    chosen = unwrap(options)
    given = (field.name for field, _ in (chosen.ListFields() if chosen else ()))
    return next((name for name in given if name in among), None)
