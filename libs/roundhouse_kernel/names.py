"""The signs that cannot stand in a name."""

import unicodedata

_UNFIT = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
"""Marks that would turn around the rest of any sentence that has the name in it."""


def is_control(sign: str) -> bool:
    """Narrower than `not isprintable()`, which takes in wide spaces and the joiners of Persian or emoji."""
    return unicodedata.category(sign) in _UNFIT or unicodedata.bidirectional(sign) in _REORDERING


def is_blank(text: str) -> bool:
    """Spaces and joiners alone show nothing."""
    return not any(sign.isprintable() and not sign.isspace() for sign in text)


def without_controls(name: str) -> str:
    """For a name in a game's file, which is no reason to refuse the game."""
    return "".join("\ufffd" if is_control(sign) else sign for sign in name)
