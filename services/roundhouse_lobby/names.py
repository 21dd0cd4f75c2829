"""What a player may be called."""

import unicodedata

from roundhouse_events.play.words import Refusal

LONGEST_NAME = 64
LINE_BREAKING = {"Cc", "Zl", "Zp"}
REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
"""Marks that would turn around the rest of any sentence that has the name in it."""


def checked_name(given: str) -> str:
    """Any script and any sign will do, on one line."""
    name = given.strip()
    if len(name) > LONGEST_NAME or not any(sign.isprintable() and not sign.isspace() for sign in name):
        raise Refusal("name_length", "A name has 1 to {most} characters.", most=LONGEST_NAME)
    for sign in name:
        if unicodedata.category(sign) in LINE_BREAKING or unicodedata.bidirectional(sign) in REORDERING:
            raise Refusal(
                "name_control", "A name cannot have the control character {sign}.", sign=f"U+{ord(sign):04X}"
            )
    return name
