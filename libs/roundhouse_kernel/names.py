"""Checks for characters that are not allowed in a name."""

import unicodedata

MAX_NAME_LENGTH = 64
MAX_DIVISION_LENGTH = 40

_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_BIDI_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
"""Bidirectional controls, which would reverse the rest of any sentence that holds the name."""


def is_control(char: str) -> bool:
    """Narrower than `not isprintable()`, which also covers wide spaces and zero-width joiners."""
    return (
        unicodedata.category(char) in _CONTROL_CATEGORIES or unicodedata.bidirectional(char) in _BIDI_CONTROLS
    )


def is_blank(text: str) -> bool:
    """Whether the text shows nothing, as when it has only spaces and joiners."""
    return not any(char.isprintable() and not char.isspace() for char in text)


def without_controls(name: str) -> str:
    """Replaces control characters in a name from a game's file, which is not refused for them."""
    return "".join("\ufffd" if is_control(char) else char for char in name)
