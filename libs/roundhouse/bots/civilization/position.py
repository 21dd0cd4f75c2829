"""Indexes a view for the seat that must decide. Most decisions need few indexes, so each is built lazily."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar

from roundhouse.bots.civilization.agendas import agenda_weights
from roundhouse_civilization.rules.components import DIFFICULTY, FOCUS_CARDS, FocusCard
from roundhouse_civilization.rules.hexes import Space, around, read_space
from roundhouse_proto.civilization.v1.pieces_pb2 import Land
from roundhouse_proto.civilization.v1.view_pb2 import City, Token, View

T = TypeVar("T")


class CivPosition:
    def __init__(self, view: View) -> None:
        self.view = view
        self.seat = view.decision.seat
        self.task = view.decision.task
        self.me = view.players[self.seat]
        self.cache: dict[object, Any] = {}

    @cached_property
    def weights(self) -> defaultdict[str, float]:
        return agenda_weights(self.view, self.me)

    @cached_property
    def row(self) -> list[FocusCard]:
        return [FOCUS_CARDS[held.card] for held in self.me.row]

    @cached_property
    def lands(self) -> dict[Space, Land]:
        return {read_space(land.space): land for land in self.view.lands}

    @cached_property
    def difficulty(self) -> dict[Space, int]:
        """The difficulty of each space that is not water."""
        return {
            space: DIFFICULTY[kind] for space, land in self.lands.items() if (kind := land.terrain) != "water"
        }

    @cached_property
    def forts(self) -> set[Space]:
        return {space for space, land in self.lands.items() if land.fort}

    @cached_property
    def city_states(self) -> set[Space]:
        return {space for space, land in self.lands.items() if land.city_state}

    @cached_property
    def cities(self) -> dict[Space, tuple[int, City]]:
        players = enumerate(self.view.players)
        return {read_space(city.space): (seat, city) for seat, player in players for city in player.cities}

    @cached_property
    def tokens(self) -> dict[Space, tuple[int, Token]]:
        players = enumerate(self.view.players)
        return {read_space(token.space): (seat, token) for seat, player in players for token in player.tokens}

    @cached_property
    def holders(self) -> dict[Space, int]:
        return {space: seat for pieces in (self.cities, self.tokens) for space, (seat, _) in pieces.items()}

    @cached_property
    def own_cities(self) -> dict[Space, City]:
        return {read_space(city.space): city for city in self.me.cities}

    @cached_property
    def friendly(self) -> set[Space]:
        return {*self.own_cities, *(read_space(token.space) for token in self.me.tokens)}

    @cached_property
    def barbarians(self) -> set[Space]:
        return {read_space(barbarian.space) for barbarian in self.view.barbarians}

    @cached_property
    def resources(self) -> set[Space]:
        return {read_space(token.space) for token in self.view.resources}

    @cached_property
    def wonders(self) -> dict[Space, str]:
        return {read_space(built.space): built.wonder for built in self.view.wonders}

    @cached_property
    def rival_figures(self) -> dict[Space, str]:
        """The kind of rival figure on each space. An army takes precedence over a caravan."""
        rivals = (player for seat, player in enumerate(self.view.players) if seat != self.seat)
        placed = [one for player in rivals for one in player.figures if one.HasField("space")]
        placed.sort(key=lambda one: one.figure.kind == "army")
        return {read_space(one.space): one.figure.kind for one in placed}

    def card(self, type: str) -> FocusCard | None:
        return next((card for card in self.row if card.type == type), None)

    def trade(self, type: str) -> int:
        return sum(held.trade for held, card in zip(self.me.row, self.row, strict=True) if card.type == type)

    def is_coast(self, space: Space) -> bool:
        return any(other not in self.difficulty for other in around(space))

    def gaps(self, city: Space) -> list[Space]:
        """The spaces that keep a city here from being mature."""
        return [space for space in around(city) if space in self.difficulty and space not in self.friendly]


Scorer = Callable[[CivPosition, Any], float]
"""Scores a move's message. A control token on plain land is worth about 1, and a fort about 15."""


def per_decision(compute: Callable[[CivPosition], T]) -> Callable[[CivPosition], T]:
    """Decorator: compute the result once for a decision, and reuse it for each of the decision's moves."""

    @wraps(compute)
    def cached(position: CivPosition) -> T:
        if compute not in position.cache:
            position.cache[compute] = compute(position)
        result: T = position.cache[compute]
        return result

    return cached
