"""The kinds of component that a rail title lists: privates, charters, trains and phases."""

from typing import NamedTuple, Protocol, TypeVar

from roundhouse_kernel.messages import Words
from roundhouse_rail.abilities import Ability

SHARES = 10
"""The 10% shares of a corporation. Holdings are counted in these, and the president's certificate is two."""
PRESIDENT_SHARES = 2


class Private(NamedTuple):
    id: str
    name: str
    value: int
    income: int
    ability: Ability | None = None
    blocks: tuple[str, ...] = ()
    """The hexes that take no tile while a player owns this private."""
    closes_in: str = "5"
    """The phase whose start closes it, or empty if none does."""
    for_sale: bool = True
    """Whether it can change hands after the auction."""
    least_players: int = 0
    notes: tuple[Words, ...] = ()
    """What the title's hooks add to it."""

    @property
    def lowest_price(self) -> int:
        return (self.value + 1) // 2

    @property
    def highest_price(self) -> int:
        return self.value * 2


class Charter(NamedTuple):
    """What is printed on a corporation."""

    id: str
    name: str
    colour: str
    """White letters must be legible on it."""
    home: str | None
    station_prices: tuple[int, ...]
    """The price of each station, starting with the home station."""
    home_city: int | None = None
    """Which of two printed cities is its home. Without this, it chooses one."""
    reserves_hex: bool = False
    """Whether all of its home hex is closed to others until it has placed its home station."""
    markers: tuple[str, ...] = ()
    """The markers that it starts with."""
    stations_are: str | None = None
    """The marker that counts as its station, if it has none of its own."""
    notes: tuple[Words, ...] = ()
    """What the title's hooks add to it."""

    @property
    def token_owner(self) -> str:
        """The `owner` of the tokens that are its stations."""
        return self.stations_are or self.id


class Train(NamedTuple):
    id: str
    price: int
    stops: int | None
    """The most stops on a route, or None for no limit."""
    copies: int | None
    """How many the bank has. The last type of train has no limit, which is written None."""
    rusted_by: str | None = None
    trade_in: int = 0
    """The discount on the last type of train for trading this one in."""
    on_sale_from: str | None = None
    """The phase from which the last type of train is sold although others are left."""


class Phase(NamedTuple):
    """A phase of the game. Its id is the train that starts it."""

    id: str
    train_limit: int
    colours: tuple[str, ...]
    operating_rounds: int
    privates_for_sale: bool = False
    late: bool = False
    """Whether stops pay their late revenue."""


YELLOW, GREEN, BROWN = ("yellow",), ("yellow", "green"), ("yellow", "green", "brown")
"""The usual values of `Phase.colours`, by the latest colour."""


class _Identified(Protocol):
    @property
    def id(self) -> str: ...


C = TypeVar("C", bound=_Identified)


def by_id(*components: C) -> dict[str, C]:
    return {component.id: component for component in components}
