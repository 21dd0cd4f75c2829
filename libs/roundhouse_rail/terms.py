"""Wraps 1882's words as message arguments that a client can translate."""

from roundhouse_kernel.messages import Term
from roundhouse_rail.board import NEUTRAL


def colour_term(colour: str) -> Term:
    return Term(f"colour.{colour}", colour)


def owner_term(owner: str) -> Term | str:
    """A token's owner as a message argument. A corporation's initials need no translation."""
    return Term(NEUTRAL, NEUTRAL) if owner == NEUTRAL else owner
