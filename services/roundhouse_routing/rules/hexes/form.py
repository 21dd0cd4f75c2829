"""A user's hex map as typed objects, with the limit of each field. They mirror routes/v1/hexes.proto."""

from typing import Annotated

from msgspec import Meta, field

from roundhouse_proto.routes.v1 import hexes_pb2
from roundhouse_rail.routes.checks import MAX_SEARCH_MS
from roundhouse_routing.rules.graphs.form import (
    MAX_SEGMENTS,
    MAX_TRAINS,
    BonusForm,
    Count,
    CountByTrain,
    Form,
    Money,
    MoneyByTrain,
    Name,
    TrainForm,
)
from roundhouse_routing.rules.graphs.reading import read_form

MAX_HEXES = 2000
MAX_TILE_STOPS = 12
MAX_BONUSES = 64

Edge = Annotated[int, Meta(ge=0, le=5)]
Coordinate = Annotated[int, Meta(ge=-1000, le=1000)]
Groups = Annotated[tuple[str, ...], Meta(max_length=7)]
"""A stop's own, its hex's and the builder's must together be within a graph's limit."""


class Stop(Form):
    kind: str = ""
    revenue: Money = 0
    slots: Annotated[int, Meta(ge=0, le=12)] | None = None
    length: Count = 1
    groups: Groups = ()
    revenue_by_train: MoneyByTrain = None
    length_by_train: CountByTrain = None
    min_stops: Count = 0
    always_paid: bool = False


class Path(Form):
    ends: tuple[str, ...] = ()
    gauge: str = ""
    terminal: bool = False
    revenue: Money = 0
    length: Count = 0
    length_by_train: CountByTrain = None
    groups: Groups = ()


class Tile(Form):
    stops: Annotated[tuple[Stop, ...], Meta(max_length=MAX_TILE_STOPS)] = ()
    paths: Annotated[tuple[Path, ...], Meta(max_length=64)] = ()
    colour: str = ""
    label: str = ""


class Hex(Tile):
    tile: str = ""
    rotation: Edge = 0
    name: str = ""
    groups: Groups = ()
    impassable: Annotated[tuple[Edge, ...], Meta(max_length=6)] = ()
    column: Coordinate | None = None
    row: Coordinate | None = None


class Token(Form):
    hex: str = ""
    stop: int = 0
    owner: str = ""
    neutral: bool = False


class Part(Form):
    hex: str = ""
    index: int = 0


class Pin(Form):
    train: int = 0
    paths: Annotated[tuple[Part, ...], Meta(max_length=MAX_SEGMENTS)] = ()


class HexMap(Form):
    name: Name = ""
    layout: str = ""
    letters: str = ""
    shifted: str = ""
    tiles: Annotated[dict[str, Tile], Meta(max_length=MAX_HEXES)] = field(default_factory=dict)
    hexes: Annotated[dict[str, Hex], Meta(max_length=MAX_HEXES)] = field(default_factory=dict)
    corporation: str = ""
    tokens: Annotated[tuple[Token, ...], Meta(max_length=MAX_HEXES)] = ()
    trains: Annotated[tuple[TrainForm, ...], Meta(max_length=MAX_TRAINS)] = ()
    bonuses: Annotated[tuple[BonusForm, ...], Meta(max_length=MAX_BONUSES)] = ()
    """They name hexes and their stops, where a graph's name ids."""
    pinned: Annotated[tuple[Pin, ...], Meta(max_length=MAX_TRAINS)] = ()
    time_limit_ms: Annotated[int, Meta(ge=1, le=MAX_SEARCH_MS)] | None = None


def read(given: hexes_pb2.HexMap | object) -> HexMap:
    """Takes a message, or parsed JSON."""
    return read_form(given, HexMap, hexes_pb2.HexMap)
