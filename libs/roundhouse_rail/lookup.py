"""Looks up the corporations, privates, trains and hexes that a move names, and refuses unknown names."""

from roundhouse_kernel.messages import Refusal
from roundhouse_rail.board import Board, Hex
from roundhouse_rail.components import Private, Train
from roundhouse_rail.state import Corporation, State

MAX_ECHO_LENGTH = 20


def corporation_named(state: State, name: str) -> Corporation:
    if name not in state.corporations:
        raise Refusal("unknown_corporation", "There is no corporation called '{name}'.", name=truncated(name))
    return state.corporations[name]


def private_named(state: State, name: str) -> Private:
    if name not in state.spec.privates:
        raise Refusal("unknown_private", "There is no private called '{name}'.", name=truncated(name))
    return state.spec.privates[name]


def train_named(state: State, name: str) -> Train:
    if name not in state.spec.trains:
        raise Refusal("unknown_train", "There is no type of train called '{name}'.", name=truncated(name))
    return state.spec.trains[name]


def hex_named(board: Board, name: str) -> Hex:
    if name not in board.hexes:
        raise Refusal("unknown_hex", "There is no hex '{name}' on the map.", name=truncated(name))
    return board.hexes[name]


def truncated(text: str) -> str:
    """Shorten a client's text for quoting in a refusal."""
    return text if len(text) <= MAX_ECHO_LENGTH else f"{text[:MAX_ECHO_LENGTH]}..."
