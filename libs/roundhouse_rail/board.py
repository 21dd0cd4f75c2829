"""A title's map, tiles and stock market, read from its `board.json`."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, NamedTuple

from roundhouse_rail.stock_market import Market
from roundhouse_rail.tiles import Tile, face_mistakes, opposite, read_face

NEXT_COLOUR = {"white": "yellow", "yellow": "green", "green": "brown"}
"""The colour of the tile that replaces each colour. A hex of any other colour never changes."""

# For each edge, the rows down and the columns right to the hex beyond it.
FLAT_OFFSETS = ((2, 0), (1, -1), (-1, -1), (-2, 0), (-1, 1), (1, 1))
POINTY_OFFSETS = ((1, -1), (0, -2), (-1, -1), (-1, 1), (0, 2), (1, 1))


@dataclass(frozen=True, eq=False)
class Hex:
    id: str
    name: str
    row: int
    column: int
    """Both count from 0. Rows are half a hex apart on a flat map, and columns on a pointy one."""
    neighbours: tuple[str | None, ...]
    """For each edge, the hex beyond it, if any. Edge 0 is south, or south-west on a pointy map."""
    open_edges: frozenset[int]
    """The edges at which a laid tile may have track."""
    impassable: frozenset[int]
    rivers: tuple[int, ...]
    """For each edge, the cost of crossing its river, or 0."""
    terrain: tuple[str, ...]
    """What the printed face's `terrain_cost` is for."""
    area: str | None
    """Hexes of one area are one place, which a route may touch only once."""
    export_id: str
    """What 18xx.games calls the printed face."""
    printed: Tile


class Bonus(NamedTuple):
    """What a route earns for having one end among `between` and the other among `and_`."""

    between: tuple[str, ...]
    and_: tuple[str, ...]
    revenue: int


class Board:
    """Never changed once it is read, so it keys caches."""

    def __init__(self, data: dict[str, Any]) -> None:
        if missing := [key for key in ("market", "tiles", "hexes") if not data.get(key)]:
            raise ValueError(f"The board has no {' and no '.join(missing)}.")
        if mistakes := list(_mistakes(data)):
            raise ValueError(f"The board is wrong: {'; '.join(mistakes)}.")
        self.pointy: bool = data.get("pointy", False)
        self.markers: tuple[str, ...] = tuple(data.get("markers", ()))
        """The owner of each kind of token that belongs to no corporation and blocks no train."""
        self.market = Market(data["market"])
        self.bonuses = tuple(
            Bonus(tuple(each["between"]), tuple(each["and"]), each["revenue"])
            for each in data.get("bonuses", ())
        )
        self.tile_counts: dict[str, int] = {id: tile["count"] for id, tile in data["tiles"].items()}
        self.special_tiles = frozenset(id for id, tile in data["tiles"].items() if tile.get("special"))
        """The tiles that only a private's power lays."""
        self._tiles = data["tiles"]
        self._faces: dict[tuple[str, int], Tile] = {}
        self.hexes = _read_hexes(data)
        self.bypass_hexes = tuple(id for id, hex in self.hexes.items() if hex.printed.bypass)
        self.city_hexes = tuple(
            id for id, hex in self.hexes.items() if any(stop.kind == "city" for stop in hex.printed.stops)
        )

    @classmethod
    def load(cls, package: str) -> "Board":
        return cls(json.loads(files(package).joinpath("board.json").read_bytes()))

    def face(self, tile: str, rotation: int) -> Tile:
        key = tile, rotation
        return self._faces.get(key) or self._faces.setdefault(key, read_face(self._tiles[tile], rotation))

    def route_bonus(self, first: str, last: str) -> int:
        """What a route between these two hexes earns on top of its stops."""
        return sum(
            revenue
            for between, and_, revenue in self.bonuses
            if (first in between and last in and_) or (last in between and first in and_)
        )


def _mistakes(data: dict[str, Any]) -> Iterator[str]:
    """Slips in `board.json`, so that a title's author hears of them at once and not in mid-game."""
    for id, tile in data["tiles"].items():
        if "count" not in tile:
            yield f"tile {id} has no count"
        yield from (f"tile {id} {mistake}" for mistake in face_mistakes(tile))
    for id, hex in data["hexes"].items():
        if not re.fullmatch("[A-Z][1-9][0-9]*", id):
            yield f"hex {id} is not named by a capital letter and a number"
        yield from (f"hex {id} {mistake}" for mistake in face_mistakes(hex))
    for side in (*data.get("impassable", ()), *data.get("rivers", ())):
        ends = side.split("-")
        if len(ends) != 2 or ends != sorted(ends) or not set(ends) <= set(data["hexes"]):
            yield f"the side {side} is not two hexes in alphabetical order"


def _read_hexes(data: dict[str, Any]) -> dict[str, Hex]:
    printed = {id: read_face(hex, 0) for id, hex in data["hexes"].items()}
    places = {id: _place(id, data.get("letters") == "columns") for id in printed}
    ids = {place: id for id, place in places.items()}
    offsets = POINTY_OFFSETS if data.get("pointy") else FLAT_OFFSETS
    hexes = {}
    for id, hex in data["hexes"].items():
        row, column = places[id]
        around = tuple(ids.get((row + down, column + right)) for down, right in offsets)
        sides = ["-".join(sorted((id, other or ""))) for other in around]
        impassable = frozenset(edge for edge in range(6) if sides[edge] in data.get("impassable", ()))
        takes_track = {
            edge
            for edge, other in enumerate(around)
            if other and (printed[other].colour in NEXT_COLOUR or opposite(edge) in printed[other].edges)
        }
        hexes[id] = Hex(
            id=id,
            name=hex.get("name", ""),
            row=row,
            column=column,
            neighbours=around,
            open_edges=frozenset(takes_track - impassable),
            impassable=impassable,
            rivers=tuple(data.get("rivers", {}).get(side, 0) for side in sides),
            terrain=tuple(hex.get("terrain", ())),
            area=hex.get("area"),
            export_id=hex.get("export_id", f"{id}-0"),
            printed=printed[id],
        )
    return hexes


def _place(id: str, letters_are_columns: bool) -> tuple[int, int]:
    letter, number = ord(id[0]) - ord("A"), int(id[1:]) - 1
    return (number, letter) if letters_are_columns else (letter, number)
