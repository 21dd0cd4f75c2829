"""What a private can do besides paying income. Each ability's rule is written once, in its service."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BonusShare:
    """Its buyer in the auction gets a 10% share. Of several corporations, one is drawn at set-up."""

    among: tuple[str, ...]


@dataclass(frozen=True)
class Presidency:
    """Its buyer gets the president's certificate and sets the par price. It closes with the first train."""

    corporation: str


@dataclass(frozen=True)
class Exchange:
    """At any moment, the player who owns it may close it and take a 10% share."""

    corporation: str
    from_pool: bool = False
    """Whether the share may come from the pool, as well as from the IPO."""


@dataclass(frozen=True)
class TileGrant:
    """One tile, which needs no connection."""

    hexes: tuple[str, ...]
    tiles: tuple[str, ...] = ()
    """Any tile, if this is empty."""
    free: bool = True


class ExtraTile(TileGrant):
    """The corporation that owns it may lay the tile at any point of its turn, on top of its track."""


class TileAndStation(TileGrant):
    """The corporation that owns it may lay the tile as its track, and then a station there for nothing."""


class PlayerTile(TileGrant):
    """The player who owns it may lay the tile in a stock round, between turns, or in their own track step."""


class SellerTile(TileGrant):
    """The player who sells it to a corporation may lay the tile at once."""


@dataclass(frozen=True)
class FreeTerrain:
    """The corporation that owns it pays nothing for a hex whose only terrain is this."""

    terrain: str


@dataclass(frozen=True)
class StaysOpen:
    """If a player owns it when it would close, it stays open and pays this income."""

    income: int


@dataclass(frozen=True)
class OwnPower:
    """The corporation that owns it has one use of a power on the map, which the title's hooks provide."""

    export_action: str
    """The type of the action with which an export begins its use."""


Ability = BonusShare | Presidency | Exchange | TileGrant | FreeTerrain | StaysOpen | OwnPower
