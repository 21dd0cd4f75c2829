"""Wraps the words of rail titles so that a client can translate them."""

from roundhouse_kernel.messages import Term, Words
from roundhouse_proto.rail.v1.components_pb2 import Note
from roundhouse_rail.board import Board


def colour_term(colour: str) -> Term:
    return Term(f"colour.{colour}", colour)


def owner_term(board: Board, owner: str) -> Term | str:
    """A token's owner as a message argument. A corporation's initials need no translation."""
    return Term(owner, owner) if owner in board.markers else owner


def note(words: Words) -> Note:
    return Note(text=words.english(), phrase=words.phrase())
