"""The named moments at which a title adds rules of its own.

A title's module makes a `Hooks`, and registers each function by decorating it with a moment.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Generic, NamedTuple, TypeVar

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words
from roundhouse_kernel.rules import Choice, S
from roundhouse_proto.rail.v1.components_pb2 import Components
from roundhouse_proto.rail.v1.pieces_pb2 import Options
from roundhouse_proto.rail.v1.view_pb2 import View
from roundhouse_rail.board import Hex
from roundhouse_rail.tiles import Tile

F = TypeVar("F")
K = TypeVar("K")
R = TypeVar("R")
Events = Sequence[Message]


class Moment(list[F]):
    def __call__(self, hook: F) -> F:
        self.append(hook)
        return hook


class MomentsBy(dict[K, list[F]]):
    """A moment for each key, such as a type of event."""

    def __call__(self, key: K) -> Callable[[F], F]:
        def register(hook: F) -> F:
            self.setdefault(key, []).append(hook)
            return hook

        return register


class TokenAction(NamedTuple):
    """An export's action on a token."""

    type: str
    hex: str
    city: int
    slot: int
    token_type: str = ""


@dataclass(frozen=True, eq=False)
class Hooks(Generic[S]):
    """Hooks of several modules add up with `|`. One that returns None leaves it to the shared rule."""

    # The fold. These are the only hooks that change the state.
    after: MomentsBy[type[Message], Callable[[S, Any], None]] = field(default_factory=MomentsBy)
    """Applies an event, after the shared fold has."""
    upcast: MomentsBy[type[Message], Callable[[S, Any], Message]] = field(default_factory=MomentsBy)
    """Completes an event of a log that names no title."""

    # Moves and steps.
    set_up: Moment[Callable[[list[Message], Options, bytes], None]] = field(default_factory=Moment)
    """Amends a game's first events, which are `[TableSet]`, from its options and seed."""
    moves: MomentsBy[str, Callable[[S, int], Iterable[Choice]]] = field(default_factory=MomentsBy)
    """By service, more moves for the seat that is awaited."""
    decide: MomentsBy[type[Message], Callable[[S, int, Any], Events | None]] = field(
        default_factory=MomentsBy
    )
    react: MomentsBy[str, Callable[[S], Events]] = field(default_factory=MomentsBy)
    """By step, what happens in a step of the title's own that awaits nobody."""
    keeps_open: MomentsBy[str, Callable[[S], bool]] = field(default_factory=MomentsBy)
    """Whether the track, token or privates step waits, although the shared rules offer no choice."""
    founding_refusal: Moment[Callable[[S, int, str], Refusal | None]] = field(default_factory=Moment)
    founding_cost: Moment[Callable[[str, int], int | None]] = field(default_factory=Moment)
    """The price of a corporation's president's certificate at a par price."""
    founded: Moment[Callable[[list[Message]], None]] = field(default_factory=Moment)
    """Amends the events of a founding, the first of which is `CorporationFounded`."""
    tile_laid: Moment[Callable[[S, Hex, Tile, int], Iterable[Message]]] = field(default_factory=Moment)
    """More events for a tile. The number is that of the rivers that it crosses."""
    train_bought: Moment[Callable[[S, str], Iterable[Message]]] = field(default_factory=Moment)
    """More events for the purchase of a new train."""

    # What clients see.
    view: Moment[Callable[[S, View], None]] = field(default_factory=Moment)
    components: Moment[Callable[[Components], None]] = field(default_factory=Moment)
    refusal: MomentsBy[str, Callable[[Refusal], Refusal]] = field(default_factory=MomentsBy)
    """By code, puts a shared refusal in the title's own words."""
    log_line: MomentsBy[type[Message], Callable[[Any], Words | None]] = field(default_factory=MomentsBy)
    subjects: MomentsBy[type[Message], Callable[[Any], Iterable[tuple[str, str]]]] = field(
        default_factory=MomentsBy
    )
    """The kind and id of each piece that a move of the title's own involves."""

    # Exports in the format of 18xx.games.
    read_seed: Moment[Callable[[int, Options], None]] = field(default_factory=Moment)
    """Fixes in the options what an export's seed draws."""
    write_seed: Moment[Callable[[S], int]] = field(default_factory=Moment)
    read_token: Moment[Callable[[S, TokenAction], Message | None]] = field(default_factory=Moment)
    write_token: Moment[Callable[[S, Message, Events], TokenAction | None]] = field(default_factory=Moment)
    next_train_copy: Moment[Callable[[S, str], int | None]] = field(default_factory=Moment)

    def __or__(self, other: "Hooks[S]") -> "Hooks[S]":
        both: Hooks[S] = Hooks()
        for name in (each.name for each in fields(self)):
            merged = getattr(both, name)
            for moment in getattr(self, name), getattr(other, name):
                if isinstance(moment, Moment):
                    merged.extend(moment)
                else:
                    merged.update({key: merged.get(key, []) + hooks for key, hooks in moment.items()})
        return both


@dataclass(frozen=True)
class Secrets(Generic[S]):
    """For a title that hides something. The fields of `Title` with the same names describe these."""

    reveal: Callable[[Message, Collection[int]], Message | None] = lambda event, seats: event
    irreversible: Callable[[S, Message], bool] = lambda state, event: False
    redraw: Callable[[S, bytes, str], Events] = lambda state, seed, salt: ()
    salt_of: Callable[[Message], str] = lambda event: ""


def first(hooks: Iterable[Callable[..., R | None]], *arguments: object) -> R | None:
    """The first answer that any of a moment's hooks gives."""
    for hook in hooks:
        if (answer := hook(*arguments)) is not None:
            return answer
    return None
