"""A hex map as plain structs, which are much quicker to fill and to read than its message.

hexes.proto describes the fields.
"""

from collections.abc import Mapping, Sized
from typing import Any

from msgspec import Struct, ValidationError, convert

from roundhouse_kernel.json_codec import from_document, to_document
from roundhouse_proto.routes.v1 import hexes_pb2
from roundhouse_routing.rules.hexes.checks import MAX_SIZES, require_size


class Form(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Stop(Form):
    kind: str = ""
    revenue: int = 0
    slots: int | None = None
    length: int | None = None
    groups: tuple[str, ...] = ()
    revenue_by_train: dict[str, int] = {}
    length_by_train: dict[str, int] = {}
    min_stops: int = 0
    always_paid: bool = False


class Path(Form):
    ends: tuple[str, ...] = ()
    gauge: str = ""
    terminal: bool = False
    revenue: int = 0
    length: int = 0
    length_by_train: dict[str, int] = {}
    groups: tuple[str, ...] = ()


class Tile(Form):
    stops: tuple[Stop, ...] = ()
    paths: tuple[Path, ...] = ()
    colour: str = ""
    label: str = ""


class Hex(Tile):
    tile: str = ""
    rotation: int = 0
    name: str = ""
    groups: tuple[str, ...] = ()
    impassable: tuple[int, ...] = ()
    column: int | None = None
    row: int | None = None


class Token(Form):
    hex: str = ""
    stop: int = 0
    owner: str = ""
    neutral: bool = False


class Bonus(Form):
    ends: tuple[str, ...] = ()
    amount: int = 0
    via: tuple[tuple[str, ...], ...] = ()
    amount_by_train: dict[str, int] = {}
    per_stop: bool = False
    once: bool = False
    required: bool = False


class Part(Form):
    hex: str = ""
    index: int = 0


class Pin(Form):
    train: int = 0
    paths: tuple[Part, ...] = ()


class HexMap(Form):
    name: str = ""
    layout: str = ""
    letters: str = ""
    shifted: str = ""
    tiles: dict[str, Tile] = {}
    hexes: dict[str, Hex] = {}
    corporation: str = ""
    tokens: tuple[Token, ...] = ()
    trains: list[dict[str, Any]] = []
    """They go into the graph as they are, and are checked there."""
    bonuses: tuple[Bonus, ...] = ()
    pinned: tuple[Pin, ...] = ()
    time_limit_ms: int | None = None


def read(given: hexes_pb2.HexMap | object) -> HexMap:
    """Takes a message, or parsed JSON."""
    for field, limit in MAX_SIZES.items():
        value = given.get(field) if isinstance(given, Mapping) else getattr(given, field, None)
        if isinstance(value, Sized):
            require_size(value, limit, field)
    if not isinstance(given, hexes_pb2.HexMap):
        try:
            return convert(given, HexMap)
        except ValidationError:
            # The codec names the field at fault. It also takes what the API allows: nulls, and 2.0 for 2.
            given = from_document(given, hexes_pb2.HexMap())
    return convert(to_document(given), HexMap)
