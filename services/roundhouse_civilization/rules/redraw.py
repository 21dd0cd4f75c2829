"""Redraws the dice, the tile stack and the wonder decks after an organiser's rewind."""

from google.protobuf.message import Message

from roundhouse_civilization.rules.components import WONDERS
from roundhouse_civilization.rules.setup import shuffled
from roundhouse_civilization.rules.state import State
from roundhouse_kernel.draws import salted
from roundhouse_proto.civilization.v1.events_pb2 import SecretsRedrawn


def redraw(state: State, seed: bytes, salt: str) -> list[Message]:
    fresh = salted(seed, salt)
    return [SecretsRedrawn(salt=salt, seed=fresh, stack=_stack(state, fresh), wonders=_wonders(state, fresh))]


def salt_of(event: Message) -> str:
    return event.salt if isinstance(event, SecretsRedrawn) else ""


def _stack(state: State, seed: bytes) -> list[str]:
    """Reshuffle the stack. A tile that a player put on or under it before the rewind's target stays put."""
    unknown = iter(shuffled(sorted(set(state.stack) - state.returned), seed, "tile"))
    return [tile if tile in state.returned else next(unknown) for tile in state.stack]


def _wonders(state: State, seed: bytes) -> list[str]:
    """Replace each face-down wonder with an unseen one of the same type and era.

    The wonders that set-up left out are shuffled in too. Otherwise the last of an era could not change.
    """
    unseen = shuffled(sorted(WONDERS.keys() - state.seen_wonders), seed, "wonder")
    decks = []
    for old in map(WONDERS.__getitem__, state.face_down):
        decks.append(next(id for id in unseen if (WONDERS[id].type, WONDERS[id].era) == (old.type, old.era)))
        unseen.remove(decks[-1])
    return decks
