"""A game of Civilization at one moment. Only the fold changes it; the rules read it."""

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
    """None for a city-state's card."""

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
    """Natural wonder tokens. They count only while the player still holds them."""


class Player(NamedTuple):
    leader: str
    row: tuple[RowCard, ...] = ()
    tech: int = 0
    resources: tuple[str, ...] = ()
    stored_trade: int = 0
    diplomacy: tuple[Diplomacy, ...] = ()
    named_rival: int | None = None
    """The one that its leader's ability has chosen."""
    named_by: str = ""
    """The component by which it did."""
    capital_tile: str = ""
    claims: tuple[str, ...] = ()
    capitals_beaten: int = 0
    best_attack: int = 0
    """The highest total with which it has won an attack."""
    barbarian_losses: tuple[Message, ...] = ()
    """The events in which barbarians took something from the player, until it next resolves a card."""

    def positions(self, type: str) -> list[int]:
        """Oxford University can leave a row with several cards of a type, or none."""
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
    """As it began, even if it has been replaced since."""
    slot: int
    used: tuple[str, ...] = ()
    """Once for each use of an ability."""


class TurnState(NamedTuple):
    seat: int | None = None
    """None during set-up and the event dial."""
    used: frozenset[tuple[int, str]] = frozenset()
    arrivals: frozenset[Space] = frozenset()
    cleared: frozenset[tuple[int, Space]] = frozenset()
    """Where a player took a token off to use it elsewhere."""
    defeated: frozenset[Figure] = frozenset()
    attack_won: bool = False
    card_gained: bool = False
    barbarians_active: bool = False
    """The event dial is moving or spawning barbarians."""


class Task(NamedTuple):
    """Something still to be done or decided: a step of the rules, by name, with its arguments."""

    step: str
    arguments: Mapping[str, Any]
    source: str = ""
    """The component that set it off."""

    def with_source(self, source: str) -> "Task":
        return Task(self.step, self.arguments, source)

    def with_arguments(self, **changes: Any) -> "Task":
        return Task(self.step, {**self.arguments, **changes}, self.source)


@dataclass(slots=True)
class State:
    """The list and the five dicts that `copy` names change in place. Every other field is replaced."""

    players: list[Player] = field(default_factory=list)
    first: int = 0
    victory_cards: tuple[str, ...] = ()
    explore_anywhere: bool = False
    round_limit: int = 0

    board: Board = field(default_factory=lambda: Board({}))
    tokens: dict[Space, Token] = field(default_factory=dict)
    cities: dict[Space, City] = field(default_factory=dict)
    figures: dict[Figure, Space | None] = field(default_factory=dict)
    """Those in play. None is on its card."""
    barbarians: dict[str, Space] = field(default_factory=dict)
    """Those on the map, by letter."""
    resources: dict[Space, str] = field(default_factory=dict)
    wonders: Mapping[Space, str] = field(default_factory=dict)
    on_offer: Mapping[str, str] = field(default_factory=dict)
    """By type, the face-up wonder."""
    aged: frozenset[str] = frozenset()

    round: int = 0
    turn: TurnState = field(default_factory=TurnState)
    resolving: Resolving | None = None
    combat: pieces_pb2.Combat | None = None
    drawn: tuple[str, ...] = ()
    """Tiles in a player's hand."""
    drawn_for: int | None = None
    """The only seat that may see them, if they are secret."""
    task_stack: tuple[Task, ...] = ()
    """The last is the pending decision."""
    end: GameEnded | None = None

    # Secrets.
    seed: bytes = b""
    stack: tuple[str, ...] = ()
    """From top to bottom."""
    face_down: tuple[str, ...] = ()
    """The wonders still in the decks."""
    returned: frozenset[str] = frozenset()
    """The tiles that were drawn and put back, so that a player knows where they lie."""
    seen_wonders: frozenset[str] = frozenset()
    """Those that have been face up."""
    dice: tuple[int, ...] = ()
    rolls: int = 0

    memo: dict[Any, Any] = field(default_factory=dict, compare=False, repr=False)
    """What the rules have worked out from the rest. Every event empties it."""
    in_effect: dict[int, Any] = field(default_factory=dict, compare=False, repr=False)
    """A memo too: by seat, the components that work for it. It outlasts events that cannot change them."""

    def copy(self) -> "State":
        clone = copy(self)
        clone.players = list(self.players)
        clone.tokens, clone.cities, clone.figures = dict(self.tokens), dict(self.cities), dict(self.figures)
        clone.barbarians, clone.resources = dict(self.barbarians), dict(self.resources)
        return clone

    @property
    def current(self) -> Resolving:
        """For rules that run only while a card resolves."""
        assert self.resolving is not None
        return self.resolving

    def clockwise_from(self, seat: int) -> list[int]:
        return [(seat + places) % len(self.players) for places in range(len(self.players))]

    def rivals(self, seat: int) -> list[int]:
        return self.clockwise_from(seat)[1:]

    def holder(self, space: Space) -> int | None:
        """The seat to which the space is friendly."""
        piece = self.tokens.get(space) or self.cities.get(space)
        return piece.seat if piece else None

    def card_resolved_by(self, seat: int) -> FocusCard | None:
        """The focus card that this seat is resolving now, if any."""
        return self.resolving.card if self.resolving and self.resolving.seat == seat else None

    def has_used(self, seat: int, source: str) -> bool:
        """In this turn."""
        return (seat, source) in self.turn.used
