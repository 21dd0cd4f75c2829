"""Looks up the corporations, privates, trains and hexes that a move names, and refuses unknown names."""

from roundhouse_kernel.messages import Refusal
from roundhouse_rail.board import HEXES, Hex
from roundhouse_rail.components import PRIVATES, TRAINS, Private, Train
from roundhouse_rail.state import Corporation, State

MAX_ECHO_LENGTH = 20


def corporation_named(state: State, name: str) -> Corporation:
    if name not in state.corporations:
        raise Refusal("unknown_corporation", "There is no corporation called '{name}'.", name=truncated(name))
    return state.corporations[name]


def private_named(name: str) -> Private:
    if name not in PRIVATES:
        raise Refusal("unknown_private", "There is no private called '{name}'.", name=truncated(name))
    return PRIVATES[name]


def train_named(name: str) -> Train:
    if name not in TRAINS:
        raise Refusal("unknown_train", "There is no type of train called '{name}'.", name=truncated(name))
    return TRAINS[name]


def hex_named(name: str) -> Hex:
    if name not in HEXES:
        raise Refusal("unknown_hex", "There is no hex '{name}' on the map.", name=truncated(name))
    return HEXES[name]


def truncated(text: str) -> str:
    """Shorten a client's text for quoting in a refusal."""
    return text if len(text) <= MAX_ECHO_LENGTH else f"{text[:MAX_ECHO_LENGTH]}..."
