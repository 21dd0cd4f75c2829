"""What a player may be called, and may say."""

from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.names import is_blank, is_control

LONGEST_NAME = 64
LONGEST_LINE = 500


def checked_name(given: str) -> str:
    """Any script and any sign will do, on one line."""
    name = given.strip()
    if not _fits(name, LONGEST_NAME):
        raise Refusal("name_length", "A name has 1 to {most} characters.", most=LONGEST_NAME)
    if sign := _control_in(name):
        raise Refusal("name_control", "A name cannot have the control character {sign}.", sign=sign)
    return name


def checked_line(given: str) -> str:
    """The same, for a line of chat or the reason for a ban."""
    text = given.strip()
    if not _fits(text, LONGEST_LINE):
        raise Refusal("line_length", "A line has 1 to {most} characters.", most=LONGEST_LINE)
    if sign := _control_in(text):
        raise Refusal("line_control", "A line cannot have the control character {sign}.", sign=sign)
    return text


def _fits(text: str, most: int) -> bool:
    return len(text) <= most and not is_blank(text)


def _control_in(text: str) -> str | None:
    for sign in text:
        if is_control(sign):
            return f"U+{ord(sign):04X}"
    return None
