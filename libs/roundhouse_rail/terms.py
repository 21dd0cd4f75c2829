"""The plain words of 1882 as a sentence's arguments, so that a client can translate them."""

from roundhouse_kernel.messages import Term
from roundhouse_rail.board import NEUTRAL


def colour_term(colour: str) -> Term:
    return Term(f"colour.{colour}", colour)


def owner_term(owner: str) -> Term | str:
    """A corporation's initials are the same in every language."""
    return Term(NEUTRAL, NEUTRAL) if owner == NEUTRAL else owner
