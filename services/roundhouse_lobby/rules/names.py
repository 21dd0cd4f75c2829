"""Validation of usernames, display names and one-line texts."""

import re
from collections.abc import Sequence

from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.names import MAX_NAME_LENGTH, is_blank, is_control
from roundhouse_proto.log.v1.log_pb2 import GameCreated

MAX_LINE_LENGTH = 500
MIN_USERNAME_LENGTH, MAX_USERNAME_LENGTH = 3, 20
"""A username is shorter than a player's id, so the two cannot be confused."""
_USERNAME = re.compile(rf"[A-Za-z0-9_-]{{{MIN_USERNAME_LENGTH},{MAX_USERNAME_LENGTH}}}")


def checked_username(given: str) -> str:
    """Return the trimmed username. Only ASCII is allowed, which rules out look-alikes across scripts."""
    if not _USERNAME.fullmatch(username := given.strip()):
        raise Refusal(
            "bad_username",
            "A username has {least} to {most} of a-z, A-Z, 0-9, _ and -.",
            least=MIN_USERNAME_LENGTH,
            most=MAX_USERNAME_LENGTH,
        )
    return username


def checked_name(given: str) -> str:
    """Return the trimmed name. Any character is allowed except control characters."""
    name = given.strip()
    if not _fits(name, MAX_NAME_LENGTH):
        raise Refusal("name_length", "A name has 1 to {most} characters.", most=MAX_NAME_LENGTH)
    if char := _first_control(name):
        raise Refusal("name_control", "A name cannot have the control character {sign}.", sign=char)
    return name


def chosen_names(created: GameCreated, names: Sequence[str]) -> list[str]:
    """Validate the names that the creator gave to people who share their screen."""
    for seat, name in zip(created.seats, names, strict=False):
        if name and (created.rated or seat.player != created.creator):
            raise Refusal("seat_name", "Only your own seats can have a `name`, and only in an unrated game.")
    return [name and checked_name(name) for name in names]


def checked_line(given: str) -> str:
    """Return a trimmed chat line or ban reason."""
    text = given.strip()
    if not _fits(text, MAX_LINE_LENGTH):
        raise Refusal("line_length", "A line has 1 to {most} characters.", most=MAX_LINE_LENGTH)
    if char := _first_control(text):
        raise Refusal("line_control", "A line cannot have the control character {sign}.", sign=char)
    return text


def _fits(text: str, most: int) -> bool:
    return len(text) <= most and not is_blank(text)


def _first_control(text: str) -> str | None:
    return next((f"U+{ord(char):04X}" for char in text if is_control(char)), None)
