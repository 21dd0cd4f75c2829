"""The map's spaces, and the tiles that they come from."""

import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from importlib.resources import files
from typing import NamedTuple

from roundhouse_civilization.rules.hexes import Space, around, next_to, turned, write_space
from roundhouse_proto.civilization.v1 import pieces_pb2

MAP_DATA = json.loads(files(__package__).joinpath("data", "map.json").read_bytes())
SHAPES: dict[tuple[str, int], tuple[Space, ...]] = {
    (side, rotation): tuple(turned((q, r), rotation) for q, r in offsets)
    for side, offsets in MAP_DATA["shapes"].items()
    for rotation in range(6)
}
"""The offsets of a tile's spaces, by side and rotation. All tiles have the same shape."""

_TILE_ICONS: dict[str, list[dict[str, str]]] = {
    face: [dict(icon.split("=") for icon in f"terrain={space}".split()) for space in spaces]
    for face, spaces in MAP_DATA["tiles"].items()
}
_STARS = {
    face: n for face, spaces in _TILE_ICONS.items() for n, icons in enumerate(spaces) if "star" in icons
}
TILES = tuple(dict.fromkeys(face[:-1] for face in _TILE_ICONS))
CAPITAL_TILES = tuple(tile for tile in TILES if f"{tile}A" in _STARS)


class Land(NamedTuple):
    terrain: str
    tile: str = ""
    capital_tile: bool = False
    fort: bool = False
    natural_wonder: str = ""
    city_state: str = ""
    barbarian: str = ""
    """The letter of the barbarian icon on this space, if any."""


class Placement(NamedTuple):
    side: str
    anchor: Space
    rotation: int

    def spaces(self) -> list[Space]:
        return [(self.anchor[0] + q, self.anchor[1] + r) for q, r in SHAPES[self.side, self.rotation]]

    def message(self, tile: str) -> pieces_pb2.Placement:
        return pieces_pb2.Placement(
            tile=tile, side=self.side, anchor=write_space(self.anchor), rotation=self.rotation
        )

    def lands(self, tile: str) -> list[pieces_pb2.Land]:
        lands = []
        for space, icons in zip(self.spaces(), _TILE_ICONS[tile + self.side], strict=True):
            land = pieces_pb2.Land(space=write_space(space), tile=tile, capital_tile=tile in CAPITAL_TILES)
            for field in icons.keys() - {"star"}:
                setattr(land, field, icons[field])
            lands.append(land)
        return lands

    def star(self, tile: str) -> Space:
        """The space of a capital tile's star, where the capital stands."""
        q, r = SHAPES[self.side, self.rotation][_STARS[tile + self.side]]
        return self.anchor[0] + q, self.anchor[1] + r


class ReadyMadeMap(NamedTuple):
    """A fixed map that the players need not lay: its tiles with their placements, and its forts."""

    core: list[tuple[str, Placement]]
    forts: list[Space]
    capitals: list[tuple[str, Placement]]
    """The capital tiles, in turn order."""


def ready_made(players: int) -> ReadyMadeMap:
    layout = MAP_DATA["ready_made"][str(players)]
    core, capitals = (
        [(tile, Placement(side, (q, r), rotation)) for tile, side, (q, r), rotation in layout[part]]
        for part in ("core", "capitals")
    )
    return ReadyMadeMap(core, [(q, r) for q, r in layout["forts"]], capitals)


def fort_land(space: Space, number: int) -> pieces_pb2.Land:
    return pieces_pb2.Land(space=write_space(space), terrain="forest", tile=f"fort {number}", fort=True)


class Board:
    """The immutable spaces of the map. Copies of a state share one board and its cached properties."""

    def __init__(self, lands: Mapping[Space, Land]) -> None:
        self.lands = lands

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Board) and self.lands == other.lands)

    def __hash__(self) -> int:
        return len(self.lands)

    @cached_property
    def water(self) -> frozenset[Space]:
        return frozenset(space for space, land in self.lands.items() if land.terrain == "water")

    @cached_property
    def dry(self) -> frozenset[Space]:
        return frozenset(self.lands.keys() - self.water)

    @cached_property
    def edges(self) -> frozenset[Space]:
        return frozenset(space for space in self.lands if any(n not in self.lands for n in around(space)))

    @cached_property
    def by_water(self) -> frozenset[Space]:
        return frozenset(next_to(self.water) & self.lands.keys())

    @cached_property
    def coast(self) -> frozenset[Space]:
        """The spaces that are on the edge or next to water."""
        return self.edges | self.by_water

    @cached_property
    def forts(self) -> tuple[Space, ...]:
        return tuple(space for space, land in self.lands.items() if land.fort)

    @cached_property
    def city_states(self) -> dict[str, Space]:
        return {land.city_state: space for space, land in self.lands.items() if land.city_state}

    @cached_property
    def natural_wonders(self) -> dict[str, Space]:
        return {land.natural_wonder: space for space, land in self.lands.items() if land.natural_wonder}

    @cached_property
    def icons(self) -> dict[str, Space]:
        """The space of each barbarian's icon, by letter."""
        return {land.barbarian: space for space, land in self.lands.items() if land.barbarian}

    def tile_of(self, space: Space) -> list[Space]:
        """All the spaces of the tile that this one is on."""
        return [other for other, land in self.lands.items() if land.tile == self.lands[space].tile]

    def vacant_next_to(self, spaces: Iterable[Space]) -> set[Space]:
        return next_to(spaces) - self.lands.keys()

    def holes(self) -> list[Space]:
        """The vacant positions that the map encloses."""
        qs, rs = [q for q, _ in self.lands], [r for _, r in self.lands]
        bounds = {(q, r) for q in range(min(qs) - 1, max(qs) + 2) for r in range(min(rs) - 1, max(rs) + 2)}
        enclosed = bounds - self.lands.keys()
        outside = {min(enclosed)}
        while outside:
            enclosed -= outside
            outside = next_to(outside) & enclosed
        return sorted(enclosed)
