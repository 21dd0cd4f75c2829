"""The state of a game of Civilization. Only the fold changes it; the rules read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from google.protobuf.message import Message

from roundhouse_civilization.rules.board import Board
from roundhouse_civilization.rules.components import FIGURE_CARDS, FOCUS_CARDS, FocusCard
from roundhouse_civilization.rules.hexes import Space
from roundhouse_kernel.copying import copy
from roundhouse_proto.civilization.v1 import pieces_pb2
from roundhouse_proto.civilization.v1.events_pb2 import GameEnded


class Token(NamedTuple):
    """A control token, or a district."""

    seat: int
    reinforced: bool = False
    district: str = ""


class City(NamedTuple):
    seat: int
    capital: bool = False


class Figure(NamedTuple):
    seat: int
    kind: str
    number: int

    def message(self) -> pieces_pb2.Figure:
        return pieces_pb2.Figure(seat=self.seat, kind=self.kind, number=self.number)

    @classmethod
    def read(cls, message: pieces_pb2.Figure) -> "Figure":
        return cls(message.seat, message.kind, message.number)


class Diplomacy(NamedTuple):
    card: str
    giver: int | None = None
    """The seat whose colour the card bears, or None for a city-state's card."""

    def message(self) -> pieces_pb2.Diplomacy:
        return pieces_pb2.Diplomacy(card=self.card, giver=self.giver)

    @classmethod
    def read(cls, message: pieces_pb2.Diplomacy) -> "Diplomacy":
        return cls(message.card, message.giver if message.HasField("giver") else None)


class RowCard(NamedTuple):
    """A card of a focus row, with what lies on it."""

    card: FocusCard
    trade: int = 0
    government: bool = False
    lodged: tuple[str, ...] = ()
    """The natural wonder tokens on the card. They count only while the player still holds them."""


class Player(NamedTuple):
    leader: str
    row: tuple[RowCard, ...] = ()
    tech: int = 0
    resources: tuple[str, ...] = ()
    stored_trade: int = 0
    diplomacy: tuple[Diplomacy, ...] = ()
    named_rival: int | None = None
    """The rival that the leader's ability has named."""
    named_by: str = ""
    """The component that named that rival."""
    capital_tile: str = ""
    claims: tuple[str, ...] = ()
    capitals_beaten: int = 0
    best_attack: int = 0
    """The highest total with which the player has won an attack."""
    barbarian_losses: tuple[Message, ...] = ()
    """The events in which barbarians took something from the player since the player last chose a card."""

    def positions(self, type: str) -> list[int]:
        """The positions of the cards of one type. Oxford University can leave a row with several, or none."""
        return [position for position, held in enumerate(self.row) if held.card.type == type]

    def figure_limit(self, kind: str) -> int:
        """How many caravans or armies the focus row gives the player."""
        return max(
            (held.card.figures for held in self.row if held.card.type == FIGURE_CARDS[kind]), default=0
        )

    def deck(self) -> list[FocusCard]:
        in_row = {held.card.id for held in self.row}
        return [
            card
            for card in FOCUS_CARDS.values()
            if card.leader in ("", self.leader) and card.id not in in_row
        ]


class Resolving(NamedTuple):
    seat: int
    position: int
    card: FocusCard
    """The card as it was when resolving began, even if it has been replaced since."""
    slot: int
    used: tuple[str, ...] = ()
    """The abilities used while resolving this card, with one entry for each use."""


class TurnState(NamedTuple):
    seat: int | None = None
    """The seat whose turn it is, or None during set-up and the event dial."""
    used: frozenset[tuple[int, str]] = frozenset()
    arrivals: frozenset[Space] = frozenset()
    cleared: frozenset[tuple[int, Space]] = frozenset()
    """Each seat and space from which the seat took a token to reuse. It may not refill them this turn."""
    defeated: frozenset[Figure] = frozenset()
    attack_won: bool = False
    card_gained: bool = False
    barbarians_active: bool = False
    """Whether the event dial is moving or spawning barbarians."""


class Task(NamedTuple):
    """A pending call of a step of the rules: the step's stored name, and its arguments."""

    step: str
    arguments: Mapping[str, Any]
    source: str = ""
    """The component that triggered the task."""

    def with_source(self, source: str) -> "Task":
        return Task(self.step, self.arguments, source)

    def with_arguments(self, **changes: Any) -> "Task":
        return Task(self.step, {**self.arguments, **changes}, self.source)


@dataclass(slots=True)
class State:
    """Only the fields that `copy` copies are changed in place; others are replaced."""

    players: list[Player] = field(default_factory=list)
    first: int = 0
    victory_cards: tuple[str, ...] = ()
    explore_anywhere: bool = False
    round_limit: int = 0

    board: Board = field(default_factory=lambda: Board({}))
    tokens: dict[Space, Token] = field(default_factory=dict)
    cities: dict[Space, City] = field(default_factory=dict)
    figures: dict[Figure, Space | None] = field(default_factory=dict)
    """The space of each figure in play, or None while the figure is on its card."""
    barbarians: dict[str, Space] = field(default_factory=dict)
    """The space of each barbarian on the map, by letter."""
    resources: dict[Space, str] = field(default_factory=dict)
    wonders: Mapping[Space, str] = field(default_factory=dict)
    on_offer: Mapping[str, str] = field(default_factory=dict)
    """The face-up wonder of each type."""
    aged: frozenset[str] = frozenset()

    round: int = 0
    turn: TurnState = field(default_factory=TurnState)
    resolving: Resolving | None = None
    combat: pieces_pb2.Combat | None = None
    drawn: tuple[str, ...] = ()
    """The tiles that a player has drawn and not yet laid or returned."""
    drawn_for: int | None = None
    """The only seat that may see the drawn tiles, if they are secret."""
    task_stack: tuple[Task, ...] = ()
    """The last task is the current decision, and the others run after it, from last to first."""
    end: GameEnded | None = None

    # No view may show the following fields.
    seed: bytes = b""
    stack: tuple[str, ...] = ()
    """The tile stack, from top to bottom."""
    face_down: tuple[str, ...] = ()
    """The wonders still in the decks."""
    returned: frozenset[str] = frozenset()
    """The tiles that were drawn and put back, so that a player knows where they lie."""
    seen_wonders: frozenset[str] = frozenset()
    """The wonders that have been face up."""
    dice: tuple[int, ...] = ()
    rolls: int = 0

    memo: dict[Any, Any] = field(default_factory=dict, compare=False, repr=False)
    """A cache of values derived from the state. Every event empties it."""
    in_effect: dict[int, Any] = field(default_factory=dict, compare=False, repr=False)
    """A cache of the components in effect for each seat. Only events that may change them empty it."""

    def copy(self) -> "State":
        clone = copy(self)
        clone.players = list(self.players)
        clone.tokens, clone.cities, clone.figures = dict(self.tokens), dict(self.cities), dict(self.figures)
        clone.barbarians, clone.resources = dict(self.barbarians), dict(self.resources)
        return clone

    @property
    def current(self) -> Resolving:
        """The card being resolved, for rules that run only while there is one."""
        assert self.resolving is not None
        return self.resolving

    def clockwise_from(self, seat: int) -> list[int]:
        return [(seat + places) % len(self.players) for places in range(len(self.players))]

    def rivals(self, seat: int) -> list[int]:
        return self.clockwise_from(seat)[1:]

    def holder(self, space: Space) -> int | None:
        """The seat whose city or token is on the space, if any."""
        piece = self.tokens.get(space) or self.cities.get(space)
        return piece.seat if piece else None

    def card_resolved_by(self, seat: int) -> FocusCard | None:
        """The focus card that this seat is resolving now, if any."""
        return self.resolving.card if self.resolving and self.resolving.seat == seat else None

    def has_used(self, seat: int, source: str) -> bool:
        """Whether the seat has used this ability or token in the current turn."""
        return (seat, source) in self.turn.used
