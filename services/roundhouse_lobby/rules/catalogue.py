"""The available bots, and the restrictions on rated games and tournaments."""

from collections.abc import Collection

from roundhouse_kernel.envelope import unwrap
from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.titles import listing_of
from roundhouse_lobby.rules.seating import one_seat_each
from roundhouse_proto.game.v1.game_pb2 import Options
from roundhouse_proto.log.v1.log_pb2 import GameCreated

BOTS = ("random", "standard")
"""Every bot plays every title."""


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
    fixing = [option.id for option in listing_of(created.title).options if option.fixes_a_draw]
    if option := _first_given(created.options, fixing):
        raise Refusal(
            "rated_options",
            "A rated game leaves its set-up to chance, so it cannot take `{option}`.",
            option=option,
        )


def require_no_secrets(title: str, options: Options) -> None:
    """A finished table publishes its options, while other tables with the same options may still play."""
    secret = [option.id for option in listing_of(title).options if option.holds_secrets]
    if option := _first_given(options, secret):
        raise Refusal(
            "secret_options",
            "A tournament cannot take `{option}`: its first table would give the secrets away.",
            option=option,
        )


def _first_given(options: Options, among: Collection[str]) -> str | None:
    chosen = unwrap(options)
    given = (field.name for field, _ in (chosen.ListFields() if chosen else ()))
    return next((name for name in given if name in among), None)
