"""The pure functions through which the platform knows a title.

Moves and events here are bare messages, such as `LayTile` and `TileLaid`; `envelope` wraps them for the wire.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from google.protobuf.message import Message

from roundhouse_kernel.messages import Words
from roundhouse_proto.game.v1.game_pb2 import Details
from roundhouse_proto.result.v1.result_pb2 import Result

E = TypeVar("E", bound=Message)
S = TypeVar("S")
S_co = TypeVar("S_co", covariant=True)
S_contra = TypeVar("S_contra", contravariant=True)


class Turn(NamedTuple):
    """The first thing outstanding in a game."""

    step: str
    seats: tuple[int, ...] = ()
    """Who must move. Empty while the game settles, and once it is over."""
    services: tuple[str, ...] = ()
    """The services that have moves to list or, while the game settles, the one that must react."""
    out_of_turn: tuple[tuple[int, str], ...] = ()
    """Each seat with a power for use out of turn, and that power's service. Nobody waits for it."""

    def services_for(self, seat: int) -> tuple[str, ...]:
        """The services that may have moves to list for the seat."""
        in_turn = self.services if seat in self.seats else ()
        return tuple(dict.fromkeys([*in_turn, *(service for at, service in self.out_of_turn if at == seat)]))

    @property
    def settling(self) -> bool:
        return bool(self.services) and not self.seats

    @property
    def finished(self) -> bool:
        return not self.services


class Range(NamedTuple):
    """The legal values of a move's free amount."""

    field: str
    min: int
    max: int
    step: int = 1


class Choice(NamedTuple):
    """A legal move."""

    move: Message
    label: Words
    range: Range | None = None


class Batch(NamedTuple):
    """What one service did in one step. A batch is stored atomically, and makes one version."""

    events: Sequence[Message]
    turn: Turn
    """What is outstanding afterwards."""
    seat: int | None = None
    move: Message | None = None
    aside: bool = False
    """Whether play is unchanged, so that a move made on the previous version is not stale."""
    out_of_turn: bool = False
    """Whether the move changed play although the game was not waiting for its seat."""


class Standing(NamedTuple):
    seat: int
    place: int
    score: int


class Appliers(dict[type[Message], Callable[[S, Any], None]]):
    """By type of event, the function that applies it to a state."""

    def on(self, event: type[E]) -> Callable[[Callable[[S, E], None]], Callable[[S, E], None]]:
        return lambda apply: self.setdefault(event, apply)


@dataclass(frozen=True)
class Fold(Generic[S]):
    """How a title's events add up to a state."""

    empty: Callable[[], S]
    evolve: Callable[[S, Message], None]
    """Applies one fact, in place."""
    copy: Callable[[S], S]
    next: Callable[[S], Turn]
    envelope_field: str | None = None
    """The field of `game.v1.Event` that holds the title's events. A game with any other is refused."""


@dataclass(frozen=True)
class Rules(Generic[S]):
    """One service's part of a title. None of these functions changes the state."""

    service: str
    moves: Callable[[S, int], Iterable[Choice]]
    """What a seat may do. Called only while the turn names both the seat and this service."""
    decide: Callable[[S, int, Message], Sequence[Message]]
    """The events that a seat's move causes. Raises Refusal."""
    react: Callable[[S], Sequence[Message]]
    """The next thing that the service does by itself. Called again for as long as play stays with it."""
    details: Callable[[S, int, Message], Details] | None = None
    """The pieces and amounts that a listed move involves. Called only for a client's list."""
    moves_out_of_turn: Callable[[S, int], Iterable[Choice]] = lambda state, seat: ()
    """What a seat may do at any moment. Called only while `out_of_turn` names it and this service."""

    def listed(self, state: S, turn: Turn, seat: int) -> Iterator[Choice]:
        """All of the seat's moves that this service decides."""
        if seat in turn.seats and self.service in turn.services:
            yield from self.moves(state, seat)
        if (seat, self.service) in turn.out_of_turn:
            yield from self.moves_out_of_turn(state, seat)


class Playable(Protocol[S_co]):
    """A game that takes moves, wherever they are decided."""

    @property
    def state(self) -> S_co: ...

    def play(self, seat: int, move: Message) -> object: ...


class Replayable(Playable[S_co], Protocol):
    def add(self, events: Sequence[Message]) -> object:
        """Record facts that no move caused, and that leave the turn as it is."""


class Import(Protocol[S_contra]):
    """A game's file that has been parsed but not yet played."""

    @property
    def players(self) -> Sequence[str]: ...

    @property
    def options(self) -> Message: ...

    @property
    def seed(self) -> bytes | None:
        """The seed to set up with; None where the options leave nothing to chance."""

    @property
    def result(self) -> Result | None:
        """How the game ended, if its moves do not show that. Not yet validated."""

    def play(self, table: Replayable[S_contra]) -> None:
        """Make the file's moves at a table newly set up. Raises a Refusal that names the faulty one."""


@dataclass(frozen=True)
class Title(Generic[S]):
    """Everything about a title that is not deciding moves."""

    name: str
    players: range
    options: type[Message]
    components: Callable[[], Message]
    """What is the same in every game: all that a client needs, beside a view, to draw the table."""
    fold: Fold[S]
    set_up: Callable[[int, Message, bytes], Sequence[Message]]
    """The first events, from the number of players, the options and the seed. Refuses bad options."""
    view: Callable[[S, Collection[int]], Message]
    """The table as the holder of these seats may see it; no seats is a spectator."""
    reveal: Callable[[Message, Collection[int]], Message | None]
    """A move or an event of an unfinished game as the holder of these seats may see it, if at all."""
    describe: Callable[[Message], Words | None]
    """The log line of an event, as revealed. None for the rules' own bookkeeping, which no log shows."""
    irreversible: Callable[[S, Message], bool]
    """Whether an event, about to be applied to this state, rolls a die or shows something that was hidden."""
    standings: Callable[[S], Sequence[Standing]]
    """By seat, as things stand."""
    safe_move: Callable[[Sequence[Message]], Message]
    """Which of a seat's listed moves to make for a player who is away."""
    offer_steps: Collection[str]
    """The steps in which a seat answers another's offer. A time-out there costs nobody their seat."""
    read: Callable[[bytes], Import[S]]
    """Refuses a file that is broken or foreign."""
    write: Callable[[Iterable[Batch], Sequence[str], Message, bytes, Result | None], bytes]
    """A file that `read` takes, from a game's batches, names, options, seed and any result to carry."""
    redraw: Callable[[S, bytes, str], Sequence[Message]] = lambda state, seed, salt: ()
    """The events that draw all that is still hidden afresh, from the game's seed and a rewind's salt."""
    salt_of: Callable[[Message], str] = lambda event: ""
    """The salt of an event that `redraw` gave. Empty for any other event."""
    round: Callable[[S], str] = lambda state: ""
    """The name of the round in play, asked after every event. Empty while the table is being set."""
    measures: Callable[[S], Mapping[str, Sequence[int]]] = lambda state: {}
    """What a chart may show beside the scores: by a component's id, a number for each seat."""
    earlier_rules: Callable[[S], AbstractContextManager[object]] = nullcontext
    """A context in which a stored move that an earlier release accepted is accepted again."""
    upcast: Callable[[Iterable[Message]], Iterable[Message]] = lambda events: events
    """A whole game's events as today's rules would write them, if an earlier release wrote them."""
